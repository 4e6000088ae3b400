import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { startCodeServer } from '../../../scripts/code-server';
import type { EditorOptions, Profile } from './profile';

export interface Window {
  page: Page;
  close(): Promise<void>;
}

export const VIEWPORT = { width: 1440, height: 900 };

/** Begins each line of a suite's report, which arrives mixed with the workbench's own log. */
export const REPORT_MARK = '│';

const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error('The editor tests need chromium or google-chrome on PATH.');
  return found;
}

/** A suite for the extension host to run, and where its exit code goes. */
export interface HostSuite {
  path: string;
  onExit(code: number): void;
}

/** Opens code-server in a headless browser. */
export async function openInBrowser(
  profile: Profile,
  options: EditorOptions,
  suite?: HostSuite,
): Promise<Window> {
  const executablePath = findChromium();
  const server = await startCodeServer({
    profile: profile.folder,
    install: options.vsix,
    flags: [
      '--auth=none',
      ...(options.untrusted ? [] : ['--disable-workspace-trust']),
      ...(options.locale ? [`--locale=${options.locale}`] : []),
    ],
    env: profile.env,
  });
  const browser = await chromium.launch({ executablePath, args: OFFLINE });
  const page = await browser.newPage({ viewport: VIEWPORT });

  const url = new URL(server.url);
  const remote = (path: string): string => `vscode-remote://${url.host}${path}`;
  const payload = profile.extensions.map((path) => ['extensionDevelopmentPath', remote(path)]);
  if (suite) {
    payload.push(['extensionTestsPath', remote(suite.path)]);
    await page.exposeFunction('codeAutomationExit', suite.onExit);
    await page.exposeFunction('codeAutomationLog', (_: string, args: unknown[]) => {
      if (String(args[0]).startsWith(REPORT_MARK)) console.log(...args);
    });
  }
  if (!profile.opens) url.searchParams.set('ew', 'true');
  else url.searchParams.set(options.roots ? 'workspace' : 'folder', profile.opens);
  url.searchParams.set('payload', JSON.stringify(payload));
  await page.goto(url.href, { timeout: 90_000 });

  return {
    page,
    async close() {
      await browser.close();
      await server.stop();
    },
  };
}
