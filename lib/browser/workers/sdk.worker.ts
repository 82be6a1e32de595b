import "./no-eval";
import { compareWithSdk } from "@/lib/models/sdk-reading/compare";
import { readWithSdk, type SdkReading, type SdkReplay } from "@/lib/models/sdk-reading/read-with-sdk";
import type { Row } from "@/lib/models/sdk-reading/row";
import { readResponse } from "@/lib/wire/reader";
import { serve } from "./serve";

export interface SdkComparison extends Pick<SdkReading, "version" | "method" | "provider"> {
  rows: Row[];
}

const api = {
  async compare(replay: SdkReplay): Promise<SdkComparison> {
    const theirs = await readWithSdk(replay);
    const { version, method, provider } = theirs;
    return {
      version,
      method,
      provider,
      rows: compareWithSdk(readResponse(replay.connection.wire, replay.body), theirs),
    };
  },
};

export type SdkApi = typeof api;
serve(api);
