#!/usr/bin/env node
/** A file of its own, since Node caches the compiled form only of what is loaded after the call. */
import { realpathSync } from "node:fs";
import module from "node:module";
import { text } from "node:stream/consumers";
import { hookCallIn, isTurnCall } from "./hook/hook-call";
import type * as commands from "./main";

function start(input?: string): void {
  // Node has it from version 22.1.
  (module as { enableCompileCache?: () => void }).enableCompileCache?.();
  (module.createRequire(realpathSync(__filename))("./commands.js") as typeof commands).main(input);
}

/** The hook runs after every edit and around every turn, and most of them concern no memory file or change nothing. */
async function startHook(): Promise<void> {
  const input = await text(process.stdin);
  const call = hookCallIn(input);
  if (call && (!isTurnCall(call) || (await (await import("./hook/checkout")).changedCheckoutOf(call)))) start(input);
}

if (process.argv[2] === "hook" && !process.stdin.isTTY && !process.argv.some((word) => /^(?:-h|--help)$/.test(word))) {
  startHook().catch(console.error);
} else start();
