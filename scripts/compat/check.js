// Holds scripts and styles to the oldest supported browsers: `node scripts/compat/check.js FOLDER`.
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";

const CHECKS = { ".js": checkScript, ".css": checkStyles };

const [folder] = process.argv.slice(2);
for (const file of readdirSync(folder, { recursive: true }).sort()) {
  const path = join(folder, file);
  for (const { line, name, browsers } of CHECKS[extname(file)]?.(readFileSync(path, "utf8")) ?? []) {
    console.error(`${path}:${line}: ${name} is not in ${browsers.join(", ")}`);
    process.exitCode = 1;
  }
}
