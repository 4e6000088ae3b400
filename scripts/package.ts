// Usage: npm run package [-- TARGET...]
// A target is `universal`, a platform such as `win32-x64`, or `here`. With none, all are built.
import { rm, stat } from 'node:fs/promises';
import { createVSIX } from '@vscode/vsce';
import { packageName, PLATFORM } from '../src/models/builtin/presence';
import { addEngine, BINARIES } from './engine';

const TARGETS = ['universal', ...Object.keys(BINARIES)];
const MEGABYTES = { universal: 5, platform: 60 };

async function pack(target: string): Promise<void> {
  const platform = target === 'universal' ? undefined : target;
  const packagePath = platform ? packageName(platform) : 'bureau.vsix';
  if (platform) await addEngine(platform, 'dist');
  await createVSIX({
    packagePath,
    target: platform,
    readmePath: 'media/marketplace.md',
    dependencies: false,
    allowMissingRepository: true,
  });
  const limit = MEGABYTES[platform ? 'platform' : 'universal'];
  if ((await stat(packagePath)).size >= limit * 1e6) {
    throw new Error(`${packagePath} has grown past ${limit} MB.`);
  }
}

async function main(named: string[]): Promise<void> {
  const targets = named.map((name) => (name === 'here' ? PLATFORM : name));
  const unknown = targets.find((target) => !TARGETS.includes(target));
  if (unknown) throw new Error(`There is no target ${unknown}. Choose from ${TARGETS.join(', ')}.`);
  const clear = (): Promise<void> => rm('dist/node_modules', { recursive: true, force: true });
  await clear();
  for (const target of targets.length > 0 ? targets : TARGETS) await pack(target).finally(clear);
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  process.exit(2);
});
