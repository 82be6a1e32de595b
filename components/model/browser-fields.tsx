import { type ReactNode, useEffect, useRef } from "react";
import { chooseProvider, SIMULATED } from "@/lib/browser/connection-actions";
import {
  downloadDefaultModel,
  loadCachedModel,
  loadModelFile,
  lookForCachedModel,
  removeDefaultModel,
  switchToModel,
  unloadModel,
} from "@/lib/browser/model-actions";
import { type LoadedModel, useBrowserModel } from "@/lib/browser/model-store";
import { DEFAULT_MODEL, formatSize } from "@/lib/models/in-browser/default-model";
import { counted, formatCount } from "@/lib/schema/wording";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";

/** `named` is the model that the session asks for. */
export function BrowserFields({ named }: { named: string }): ReactNode {
  const { loaded, work, problem } = useBrowserModel();
  useEffect(() => {
    lookForCachedModel();
  }, []);
  const isFileMissing = named !== DEFAULT_MODEL.name && named !== loaded?.name;
  return (
    <>
      <p className="text-muted text-sm leading-relaxed">
        A real language model, run by llama.cpp inside this page. It needs no key, and what you send stays here. Wire
        shows each token as it is predicted.
      </p>
      {isFileMissing && !work && (
        <Notice tone="warn">
          This session used the file <code>{named}</code>. Open it again, or load another model.
        </Notice>
      )}
      <div role="status" className="empty:hidden">
        {loaded && <Running model={loaded} isInUse={loaded.name === named} />}
      </div>
      {work ? <Work /> : <Sources />}
      {problem && (
        <Notice tone="bad" role="alert" className="space-y-2">
          <p>{problem}</p>
          <Button className="text-ink" onClick={() => chooseProvider(SIMULATED)}>
            Use the simulated model
          </Button>
        </Notice>
      )}
    </>
  );
}

function Running({ model, isInUse }: { model: LoadedModel; isInUse: boolean }): ReactNode {
  const { name, window, usesGpu, threads, gpuProblem, template } = model;
  const knowsTools = Object.values(template?.variants ?? {}).some((source) => source.includes("tools"));
  const whyCpu = gpuProblem ? `WebGPU failed (${gpuProblem})` : "This browser offers no WebGPU";
  return (
    <Notice className="space-y-2">
      <p className="font-medium">{name} is ready.</p>
      <p className="text-muted">
        {usesGpu
          ? "It runs on WebGPU."
          : `${whyCpu}, so it runs on the CPU with ${counted(threads, "thread")}. A reply can take a minute or more.`}{" "}
        Its window is {formatCount(window)} tokens.
      </p>
      {!knowsTools && (
        <p className="text-warn">Its chat template has no place for tools. Use prompted or structured calling.</p>
      )}
      <div className="flex gap-2">
        {!isInUse && <Button onClick={() => switchToModel(name)}>Use it here</Button>}
        <Button onClick={unloadModel}>Unload</Button>
      </div>
    </Notice>
  );
}

function Work(): ReactNode {
  const work = useBrowserModel((state) => state.work);
  if (!work) return null;
  const isDownload = work.kind === "download";
  return (
    <div className="space-y-2 rounded-md border p-3 text-sm">
      <div className="flex items-center justify-between gap-2">
        <p className="wrap-anywhere tabular-nums">
          {isDownload
            ? `Downloading ${formatSize(work.received)} of ${formatSize(work.total)}`
            : `Loading ${work.name}…`}
        </p>
        {/* It takes the place of the button that had the focus. */}
        <Button autoFocus onClick={unloadModel}>
          Cancel
        </Button>
      </div>
      <progress
        aria-label={isDownload ? "Download" : "Loading"}
        value={isDownload ? work.received / work.total : undefined}
        className="block w-full accent-accent"
      />
    </div>
  );
}

function Sources(): ReactNode {
  const cachedBytes = useBrowserModel((state) => state.cachedBytes);
  const isRunning = useBrowserModel(({ loaded }) => loaded?.name === DEFAULT_MODEL.name);
  const picker = useRef<HTMLInputElement>(null);
  const { title, licence, bytes, url } = DEFAULT_MODEL;
  return (
    <div className="divide-y rounded-md border text-sm">
      <div className="space-y-2 p-3">
        <p className="font-medium">{title}</p>
        <p className="text-muted">
          Small, trained for tools, and often wrong. {licence}.{" "}
          {cachedBytes ? "It is kept in this browser." : `It comes from ${new URL(url).host}, once.`}
        </p>
        <div className="flex min-h-8 flex-wrap gap-2">
          {cachedBytes === null && (
            <Button onClick={downloadDefaultModel}>Download {formatSize(bytes)} and load</Button>
          )}
          {cachedBytes && !isRunning && <Button onClick={loadCachedModel}>Load {formatSize(cachedBytes)}</Button>}
          {cachedBytes && <Button onClick={removeDefaultModel}>Remove from this browser</Button>}
        </div>
      </div>
      <div className="flex items-center justify-between gap-3 p-3">
        <p className="text-muted">Or one of your own. It is read in place.</p>
        <Button onClick={() => picker.current?.click()}>Open a GGUF file</Button>
        <input
          ref={picker}
          hidden
          type="file"
          accept=".gguf"
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            target.value = "";
            if (file) loadModelFile(file);
          }}
        />
      </div>
    </div>
  );
}
