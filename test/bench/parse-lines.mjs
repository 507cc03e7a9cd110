// The least that any reader of transcripts must do.
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";

for (const name of fs.readdirSync(process.argv[2], { recursive: true }).filter((found) => found.endsWith(".jsonl"))) {
  for await (const line of readline.createInterface({ input: fs.createReadStream(path.join(process.argv[2], name)) }))
    JSON.parse(line);
}
