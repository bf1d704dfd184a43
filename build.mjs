// Builds dist/: the site, and the package's library and command. With the names of pages as
// arguments, it builds only those pages.

import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { tsImport } from "tsx/esm/api";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const site = await tsImport("./site/build/index.ts", import.meta.url);

async function buildPages(only) {
  const built = await site.buildSite({ only });
  for (const message of built.brokenLinks) console.error(message);
  rmSync("dist/site", { recursive: true, force: true });
  site.writeSite(built, "dist/site");
}

async function buildPackage() {
  const options = { bundle: true, format: "esm", target: "node20", packages: "external" };
  for (const folder of ["dist/lib", "dist/bin", "dist/types"]) {
    rmSync(folder, { recursive: true, force: true });
  }
  await build({
    ...options,
    entryPoints: ["lib/index.ts"],
    outdir: "dist/lib",
    platform: "neutral",
  });
  // Split, so that a command starts without reading what only other commands import.
  const command = { entryPoints: ["bin/phibook.ts"], outdir: "dist/bin", splitting: true };
  await build({ ...options, ...command, platform: "node" });
  execSync("npx --no tsc -- --project tsconfig.types.json", { stdio: "inherit" });
}

try {
  const pages = process.argv.slice(2);
  await buildPages(pages.length > 0 ? pages : undefined);
  if (pages.length === 0) await buildPackage();
} catch (error) {
  if (!(error instanceof site.BuildError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
