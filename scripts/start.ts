// Opens VS Code with Bureau on a copy of the sample workspace.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  downloadAndUnzipVSCode,
  resolveCliPathFromVSCodeExecutablePath,
} from '@vscode/test-electron';
import { parse } from 'yaml';
import { packageName, PLATFORM } from '../src/models/builtin/presence';
import { startCodeServer } from './code-server';

const repository = resolve(__dirname, '..');
const sample = join(repository, '.cache/sample');
const profile = join(repository, '.cache/profile');

/** The sample's README says what to try, and the panel needs the room that the chat would take. */
const FIRST_SETTINGS = {
  'git.openRepositoryInParentFolders': 'never',
  'telemetry.telemetryLevel': 'off',
  'workbench.startupEditor': 'readme',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
};

function succeeds(command: string, args: string[]): boolean {
  // On Windows the command is a batch file, which only a shell can run.
  const shell = process.platform === 'win32';
  const quote = (word: string): string => (shell ? `"${word}"` : word);
  return spawnSync(quote(command), args.map(quote), { shell, stdio: 'ignore' }).status === 0;
}

async function openOnDesktop(): Promise<boolean> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    console.log('There is no display for desktop VS Code.');
    return false;
  }
  const args = ['--new-window', `--extensionDevelopmentPath=${repository}`, sample];
  if (succeeds('code', args)) return true;
  try {
    const cli = resolveCliPathFromVSCodeExecutablePath(await downloadAndUnzipVSCode());
    return succeeds(cli, [...args, `--user-data-dir=${join(profile, 'desktop')}`]);
  } catch (error) {
    console.log(`VS Code is not installed, and could not be downloaded: ${String(error)}`);
    return false;
  }
}

/** Uses the code-server that `CODE_SERVER_DIR` names, or gets one from conda-forge. */
function provideCodeServer(): void {
  if (process.env.CODE_SERVER_DIR) return;
  const folder = join(repository, '.cache/code-server');
  if (!existsSync(join(folder, 'share/code-server'))) {
    console.log('Installing code-server with micromamba…');
    const args = ['create', '-y', '-p', folder, '-c', 'conda-forge', 'code-server=4.114.0'];
    if (!succeeds('micromamba', args)) return;
  }
  process.env.CODE_SERVER_DIR = folder;
}

async function serve(): Promise<void> {
  provideCodeServer();
  execFileSync(process.execPath, ['--require', 'tsx/cjs', 'scripts/package.ts', 'here']);
  const settings = join(profile, 'data/User/settings.json');
  if (!existsSync(settings)) {
    mkdirSync(dirname(settings), { recursive: true });
    writeFileSync(settings, JSON.stringify(FIRST_SETTINGS, null, 2));
  }
  const { url } = await startCodeServer({
    profile,
    install: join(repository, packageName(PLATFORM)),
    // The sample is Bureau's own, so there is no question of trusting it.
    flags: ['--auth=password', '--disable-workspace-trust', sample],
  });
  const config = parse(readFileSync(join(profile, 'config.yaml'), 'utf8')) as { password: string };
  console.log(`\nOpen ${url}/?folder=${encodeURI(sample)}`);
  console.log(`Password: ${process.env.PASSWORD ?? config.password}\nPress Ctrl+C to stop.`);
}

async function main(): Promise<void> {
  // The copy is made once, so that what the user wrote there is still there next time.
  if (!existsSync(sample)) cpSync(join(repository, 'media/sample'), sample, { recursive: true });
  if (process.argv.includes('--copy-only')) return;
  if (await openOnDesktop()) console.log(`Opened ${sample} in VS Code.`);
  else await serve();
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(2);
});
