import { expect, onTestFinished } from "vitest";
import { LspClient } from "../support/lsp-client.mjs";
import { CLI, onDisk } from "../support/scratch";

export async function serverFor(disk, options = {}) {
  const settings = { managedDir: `${disk.top}/managed`, ...options.settings };
  const client = await LspClient.start({ cli: CLI, env: disk.env, folders: [disk.root], ...options, settings });
  onTestFinished(async () => {
    await client.stop();
    expect(client.logs).toEqual([]);
  });
  return client;
}

export async function startServer(fixture, options = {}) {
  const disk = onDisk(fixture, options);
  return { disk, client: await serverFor(disk, options) };
}

/** For a change whose refresh may be merged with another's. */
export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 25 });
