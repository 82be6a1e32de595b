import { providerError } from "./error";

export const PROVIDER_RULES = [providerError];
