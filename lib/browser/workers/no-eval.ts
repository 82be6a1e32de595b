// The AI SDK's zod would try `eval`, which the content security policy forbids. This has to run before it loads.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
