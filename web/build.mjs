// Bundles each entry into the Python package: `node build.mjs [--clean] [ENTRY...]`.
//
// Files are named by their content, and ENTRY.json says which to load. It is written last, and
// every write is a rename, so a running server or a second build never sees half of a bundle.

import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ENTRIES = {
  arcade: { source: "arcade/main.tsx" },
  player: { source: "player/main.ts" },
  remote: { source: "arcade/remote-main.ts" },
  dev: { source: "dev/main.tsx" },
  worker: { source: "player/worker.ts", splitting: false, format: "iife" },
};

const here = fileURLToPath(new URL(".", import.meta.url));
const output = join(here, "../src/truetick/static");

function write(name, contents) {
  const temporary = join(output, `.${process.pid}-${name}`);
  writeFileSync(temporary, contents);
  renameSync(temporary, join(output, name));
}

/** The chunks that `path` needs before it can run; a dynamic import loads its own later. */
function eagerImports(outputs, path, found = new Set()) {
  for (const { path: imported, kind } of outputs[path].imports) {
    if (kind !== "import-statement" || found.has(imported)) continue;
    eagerImports(outputs, imported, found.add(imported));
  }
  return [...found];
}

async function bundle(name, { source, ...options }) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: here,
    entryPoints: { [name]: source },
    outdir: output,
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    target: ["es2022", "safari16.4"],
    minify: true,
    metafile: true,
    write: false,
    ...options,
  });
  const { outputs } = metafile;
  const script = Object.keys(outputs).find((path) => outputs[path].entryPoint === source);
  const style = outputs[script].cssBundle;
  // The entry's style sheet already holds the styles of its lazy chunks.
  const isUsed = (file) => !file.endsWith(".css") || file === basename(style);
  const files = outputFiles.filter((file) => isUsed(basename(file.path)));
  for (const file of files) write(basename(file.path), file.contents);
  const manifest = {
    script: basename(script),
    style: style ? basename(style) : null,
    preload: eagerImports(outputs, script).map((path) => basename(path)),
    // Each chunk that loads on demand, by the source file that is imported.
    lazy: Object.fromEntries(
      Object.entries(outputs)
        .filter(([path, { entryPoint }]) => entryPoint && path !== script)
        .map(([path, { entryPoint }]) => [
          entryPoint,
          [path, ...eagerImports(outputs, path)].map((chunk) => basename(chunk)),
        ]),
    ),
    files: files.map((file) => basename(file.path)),
  };
  write(`${name}.json`, JSON.stringify(manifest, null, 2));
}

const words = process.argv.slice(2);
const chosen = words.filter((word) => word !== "--clean");
if (words.includes("--clean") && existsSync(output)) rmSync(output, { recursive: true });
mkdirSync(output, { recursive: true });
const names = chosen.length ? chosen : Object.keys(ENTRIES);
const results = await Promise.allSettled(names.map(async (name) => bundle(name, ENTRIES[name])));
for (const [index, result] of results.entries()) {
  if (result.status === "fulfilled") continue;
  console.error(`${names[index]}: ${result.reason.message}`);
  process.exitCode = 1;
}
