import { deepseek } from "./deepseek";
import { fencedJson } from "./fenced-json";
import { harmony } from "./harmony";
import { hermes } from "./hermes";
import { llama } from "./llama";
import { mistral } from "./mistral";
import { pythonic } from "./pythonic";
import { qwenXml } from "./qwen-xml";

export const TEXT_RULES = [hermes, qwenXml, llama, pythonic, mistral, harmony, deepseek, fencedJson];
