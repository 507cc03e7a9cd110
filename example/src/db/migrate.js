import { readdirSync } from "node:fs";

for (const name of readdirSync("migrations").sort()) console.log(`Applying ${name}`);
