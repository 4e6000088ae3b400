// The engine is native code. It comes with the package for each platform, but not with the
// universal one, nor with the `bureau` command.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { t } from '@vscode/l10n';

/** The engine's script is built beside each front end's. */
export const ENGINE = join(__dirname, 'engine.mjs');

/** This machine, as VS Code names a package's target. */
export const PLATFORM = `${process.platform}-${process.arch}`;

export function packageName(platform: string): string {
  return `bureau-${platform}.vsix`;
}

/** Whether the engine script at this path would find its library. */
export function hasEngine(script: string): boolean {
  const folders = createRequire(script).resolve.paths('node-llama-cpp') ?? [];
  return folders.some((folder) => existsSync(join(folder, 'node-llama-cpp')));
}

export function howToGetEngine(): string {
  return t`This copy of Bureau has no engine for the built-in model. In VS Code, install ${packageName(PLATFORM)} over it. For the terminal, run "npm install -g node-llama-cpp@3.21.1". Or choose another model.`;
}
