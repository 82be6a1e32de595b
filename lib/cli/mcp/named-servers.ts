import type { Environment } from "../relay/targets";
import type { ServeArguments } from "../serve-arguments";
import { readConfigFile } from "./config-file";
import { type ServerSpec, specOfOption, withUniqueNames } from "./server-spec";

/** The servers that the command line names, itself or in its files. */
export function namedServers({ mcp, mcpConfigs }: ServeArguments, environment: Environment): ServerSpec[] {
  const configs = mcpConfigs.map((file) => readConfigFile(file, environment));
  for (const sentence of configs.flatMap(({ skipped }) => skipped)) console.error(`Left out: ${sentence}`);
  return withUniqueNames([...configs.flatMap(({ specs }) => specs), ...mcp.map(specOfOption)]);
}
