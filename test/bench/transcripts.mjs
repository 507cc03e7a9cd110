import fs from "node:fs";
import path from "node:path";
import { layOut, samplesIn } from "../usage/samples.mjs";

const CONVERSATIONS = 1000;
const BYTES_EACH = 1e6;

/** A gigabyte: a recorded conversation with three breaches, each time continued with harmless calls. */
export function writeTranscripts(folder) {
  const top = fs.realpathSync(folder);
  const sample = samplesIn("test/usage/samples").find(({ name }) => name === "blocked");
  const file = path.join(top, layOut(sample, top)(sample.transcripts[0].savedAs));
  const recorded = fs.readFileSync(file, "utf8");
  const harmless = recorded.replace(/git (?:add -A|stash|tag)/g, "git status");
  const text = recorded + harmless.repeat(Math.ceil(BYTES_EACH / harmless.length));
  fs.rmSync(file);
  for (let number = 0; number < CONVERSATIONS; number++)
    fs.writeFileSync(path.join(path.dirname(file), `${number}.jsonl`), text.replaceAll("toolu_", `toolu_${number}_`));
}
