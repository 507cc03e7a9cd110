#!/usr/bin/env node
/** A file of its own, since Node caches the compiled form only of what is loaded after the call. */
import { realpathSync } from "node:fs";
import module from "node:module";

// Node has it from version 22.1.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();
module.createRequire(realpathSync(__filename))("./commands.js");
