import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const PROBE = ["--require", path.resolve("test/bench/memory-probe.cjs")];

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

const readings = (env) => fs.readFileSync(env.MEMORY_LOG, "utf8").split("\n").filter(Boolean).map(Number);

/** Runs the commands in turns, so that a busy machine slows them alike. Gives medians, and the last output. */
export function inTurns(commands, env, rounds) {
  const runs = commands.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    commands.forEach(({ args, cwd, input }, index) => {
      fs.writeFileSync(env.MEMORY_LOG, "");
      const start = performance.now();
      const { stdout } = spawnSync(process.execPath, [...PROBE, ...args], {
        cwd,
        env,
        input,
        encoding: "utf8",
        maxBuffer: 1 << 30,
      });
      // The first round only warms the file system's cache.
      if (round > 0) runs[index].push({ ms: performance.now() - start, bytes: Math.max(...readings(env)), stdout });
    });
  }
  return runs.map((all) => ({
    ms: percentile(
      all.map(({ ms }) => ms),
      0.5,
    ),
    bytes: percentile(
      all.map(({ bytes }) => bytes),
      0.5,
    ),
    stdout: all.at(-1).stdout,
  }));
}

export async function timesOf(count, action) {
  const times = [];
  for (let index = 0; index < count; index++) {
    const start = performance.now();
    await action(index);
    times.push(performance.now() - start);
  }
  return times;
}

/** The live heap of a server that was started with the probe and --expose-gc. */
export async function heapOf(server, env) {
  fs.writeFileSync(env.MEMORY_LOG, "");
  server.kill("SIGUSR2");
  while (readings(env).length === 0) await sleep(20);
  return readings(env)[0];
}
