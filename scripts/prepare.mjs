// Builds Bureau when npm installs or packs it.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

// With --global, npm leaves out the tools that the build needs.
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts', { stdio: 'inherit' });
}

// From a git URL it also links its temporary clone in the package's place, and later installs the
// package through that link, into a folder that it then deletes.
if (process.env.npm_config_global && process.env._PACOTE_NO_PREPARE_) {
  const link = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'bureau');
  if (existsSync(link) && realpathSync(link) === realpathSync('.')) {
    unlinkSync(link);
    mkdirSync(link);
  }
}

await import('../esbuild.mjs');
