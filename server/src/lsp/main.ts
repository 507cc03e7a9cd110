import {
  createConnection,
  IPCMessageReader,
  IPCMessageWriter,
  ProposedFeatures,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { MaskedWriter } from "./masked-writer";
import { serve } from "./server";

const usesIpc = process.argv.includes("--node-ipc");
const reader = usesIpc ? new IPCMessageReader(process) : new StreamMessageReader(process.stdin);
const writer = new MaskedWriter(usesIpc ? new IPCMessageWriter(process) : new StreamMessageWriter(process.stdout));
const connection = createConnection(ProposedFeatures.all, reader, writer);

// The library ends the process with its input only if it has made the reader itself.
let exitCode = 1;
connection.onShutdown(() => void (exitCode = 0));
if (!usesIpc) process.stdin.on("end", () => process.exit(exitCode)).on("close", () => process.exit(exitCode));

serve(connection, writer);
