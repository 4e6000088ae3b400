import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import {
  downloadAndUnzipVSCode,
  resolveCliPathFromVSCodeExecutablePath,
  runTests,
} from '@vscode/test-electron';
import { _electron } from 'playwright-core';
import { VIEWPORT, type Window } from './browser';
import type { EditorOptions, Profile } from './profile';

/** Downloads VS Code on first use, and installs the package under test in the profile. */
async function prepare(profile: Profile, options: EditorOptions): Promise<[string, string[]]> {
  const executable = await downloadAndUnzipVSCode();
  const folders = [
    `--user-data-dir=${join(profile.folder, 'data')}`,
    `--extensions-dir=${join(profile.folder, 'extensions')}`,
  ];
  if (options.vsix) {
    const cli = resolveCliPathFromVSCodeExecutablePath(executable);
    const shell = process.platform === 'win32';
    execFileSync(cli, [...folders, '--install-extension', options.vsix], { shell });
  }
  return [executable, [...(profile.opens ? [profile.opens] : []), ...folders]];
}

export async function openOnDesktop(profile: Profile, options: EditorOptions): Promise<Window> {
  const [executablePath, args] = await prepare(profile, options);
  args.push('--no-sandbox', '--skip-welcome', '--skip-release-notes', '--disable-updates');
  args.push(...profile.extensions.map((path) => `--extensionDevelopmentPath=${path}`));
  if (!options.untrusted) args.push('--disable-workspace-trust');
  if (options.locale) args.push(`--locale=${options.locale}`);
  const env = { ...(process.env as Record<string, string>), ...profile.env };
  const app = await _electron.launch({ executablePath, args, env });
  const page = await app.firstWindow();
  await page.setViewportSize(VIEWPORT);
  // Quitting politely would wait on a dialog about unsaved files.
  return { page, close: () => app.evaluate(({ app }) => app.exit()).catch(() => undefined) };
}

export async function testOnDesktop(
  profile: Profile,
  options: EditorOptions,
  suite: string,
): Promise<number> {
  const [vscodeExecutablePath, launchArgs] = await prepare(profile, options);
  return runTests({
    vscodeExecutablePath,
    launchArgs,
    extensionDevelopmentPath: profile.extensions,
    extensionTestsPath: suite,
    extensionTestsEnv: profile.env,
  });
}
