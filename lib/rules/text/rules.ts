import { deepseek } from "./deepseek";
import { fencedJson } from "./fenced-json";
import { glm } from "./glm";
import { harmony } from "./harmony";
import { hermes } from "./hermes";
import { kimi } from "./kimi";
import { llama } from "./llama";
import { mistral } from "./mistral";
import { pythonic } from "./pythonic";
import { qwenXml } from "./qwen-xml";

export const TEXT_RULES = [hermes, qwenXml, llama, pythonic, mistral, harmony, deepseek, glm, kimi, fencedJson];
