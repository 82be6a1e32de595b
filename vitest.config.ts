import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    testTimeout: 30_000,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: [
            "lib/**/*.test.ts",
            "scripts/*.test.ts",
            "e2e/programs/{typescript,curl}.test.ts",
            "e2e/robustness/*.test.ts",
          ],
        },
      },
      // These need .venv: exported programs on the Python SDKs, and chat templates against transformers.
      { extends: true, test: { name: "python", include: ["e2e/programs/python.test.ts", "e2e/templates/*.test.ts"] } },
      // These read public data sets that are not part of the repository, from TOOLFIDDLE_CORPUS.
      { extends: true, test: { name: "corpus", include: ["e2e/corpus/*.test.ts"] } },
    ],
  },
});
