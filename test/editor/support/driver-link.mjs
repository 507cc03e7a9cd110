import { once } from "node:events";
import { createServer } from "node:net";
import path from "node:path";
import { createInterface } from "node:readline";
import { PATIENCE_MS } from "./patience.mjs";

/** The suite's end of the line to the driver extension: a socket in the scratch folder, or a named pipe. */
export async function listenForDriver(scratch) {
  const address =
    process.platform === "win32" ? `\\\\.\\pipe\\${path.basename(scratch)}` : path.join(scratch, "driver.sock");
  const server = createServer().listen(address);
  await once(server, "listening");

  let calls = 0;
  let connected;

  function linkOver(socket) {
    const waiting = new Map();
    createInterface({ input: socket })
      .on("line", (line) => {
        const { id, ...outcome } = JSON.parse(line);
        waiting.get(id)(outcome);
        waiting.delete(id);
      })
      // A reset is followed by `close`.
      .on("error", () => {});
    socket.on("close", () => waiting.forEach((settle) => settle({ error: "The editor has gone." })));
    return { socket, waiting };
  }

  return {
    address,
    /** Call it before a window opens or reloads. Later calls go to that window. */
    nextWindow() {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      return (connected = once(server, "connection", { signal }).then(([socket]) => linkOver(socket)));
    },
    /** Ends the window's extension host, which code-server would keep for hours in case the window comes back. */
    async hangUp() {
      const { socket } = await connected;
      if (!socket.closed) await new Promise((resolve) => socket.once("close", resolve).end());
    },
    /** The function is sent as text, so it can use nothing but its parameters. */
    async call(work, ...parameters) {
      const [id, { socket, waiting }] = [++calls, await connected];
      const outcome = new Promise((settle) => waiting.set(id, settle));
      socket.write(`${JSON.stringify({ id, source: String(work), parameters })}\n`);
      const { result, error } = await outcome;
      if (error) throw new Error(error);
      return result;
    },
    close: () => server.close(),
  };
}
