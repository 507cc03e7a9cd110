#!/usr/bin/env node
import { errorCode } from "../base/errors";
import { CachedWorkspace } from "../workspace/cached-workspace";
import { DiskWorkspace } from "../workspace/disk-workspace";
import { fromNative } from "../workspace/platform";
import { run } from "./run";

// A reader that has had enough, such as `head`, is no error.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") throw error;
});

const workspace = new CachedWorkspace(new DiskWorkspace());
const cwd = fromNative(workspace.platform.os, process.cwd());
const terminal = {
  isInteractive: process.stdout.isTTY,
  colour: process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb",
  out: (text: string) => void process.stdout.write(text),
  error: (text: string) => void process.stderr.write(text),
};

void run(process.argv.slice(2), workspace, workspace.realPath(cwd) ?? cwd, terminal).then((exitCode) => {
  process.exitCode = exitCode;
});
