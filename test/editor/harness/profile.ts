import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { packageName, PLATFORM } from '../../../src/models/builtin/presence';

export const REPOSITORY = resolve(__dirname, '../../..');
/** What `npm run package` builds. */
export const PACKAGE = join(REPOSITORY, 'bureau.vsix');
export const PACKAGE_WITH_ENGINE = join(REPOSITORY, packageName(PLATFORM));

export interface EditorOptions {
  /** A folder that the workspace starts as a copy of. */
  copyOf?: string;
  /** Files to put in the workspace, by relative path. */
  files?: Record<string, string | Uint8Array>;
  /** Opens these subfolders as a multi-root workspace. With an empty list, opens no folder. */
  roots?: string[];
  /** User settings. */
  settings?: Record<string, unknown>;
  /** A package to install. With none, the extension runs from the repository's `dist`. */
  vsix?: string;
  /** Folders of more extensions to load, such as a fixture that provides a language model. */
  fixtures?: string[];
  /** Opens the workspace in Restricted Mode. */
  untrusted?: boolean;
  /** The display language. VS Code's own texts stay in English, as its language pack is empty. */
  locale?: 'zh-cn';
  /** More variables for the extension host. */
  env?: Record<string, string>;
}

/** The throwaway folders of one run of the editor. */
export interface Profile {
  folder: string;
  workspace: string;
  /** Where Bureau keeps its journals. Give it to the CLI to share tickets with the editor. */
  stateDir: string;
  /** The folder or `.code-workspace` file to open, if any. */
  opens: string | undefined;
  /** Extensions to load from source. */
  extensions: string[];
  env: Record<string, string>;
  remove(): void;
}

const QUIET = {
  // No test may knock at a port that it did not open itself.
  'bureau.modelServers': [],
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.reduceMotion': 'on',
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
};

function write(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** VS Code picks its language before it reads extensions, from an index that an earlier run wrote. */
function installLanguagePack(folder: string, locale: string): void {
  const pack = join(folder, 'extensions/fixture.language-pack-1.0.0');
  cpSync(join(REPOSITORY, 'test/editor/language-pack'), pack, { recursive: true });
  const translations = { vscode: join(pack, 'main.i18n.json') };
  const extensions = [{ extensionIdentifier: { id: 'fixture.language-pack' }, version: '1.0.0' }];
  const index = { [locale]: { hash: 'fixture', extensions, translations } };
  write(join(folder, 'data/languagepacks.json'), JSON.stringify(index));
}

export function createProfile(options: EditorOptions): Profile {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'bureau-')));
  const workspace = join(folder, 'workspace');
  const stateDir = join(folder, 'state');
  mkdirSync(workspace);
  if (options.copyOf) cpSync(options.copyOf, workspace, { recursive: true });
  for (const [path, content] of Object.entries(options.files ?? {})) {
    write(join(workspace, path), content);
  }

  // A server reads settings of machine scope from a file of their own.
  const settings = { ...QUIET, ...options.settings };
  write(join(folder, 'data/User/settings.json'), JSON.stringify(settings, null, 2));
  const machine = Object.entries(settings).filter(([key]) => key.startsWith('bureau.'));
  write(join(folder, 'data/Machine/settings.json'), JSON.stringify(Object.fromEntries(machine)));
  if (options.locale) installLanguagePack(folder, options.locale);

  let opens = options.roots ? undefined : workspace;
  if (options.roots?.length) {
    opens = join(folder, 'test.code-workspace');
    const folders = options.roots.map((root) => ({ path: join(workspace, root) }));
    folders.forEach(({ path }) => mkdirSync(path, { recursive: true }));
    write(opens, JSON.stringify({ folders }));
  }

  return {
    folder,
    workspace,
    stateDir,
    opens,
    extensions: [...(options.vsix ? [] : [REPOSITORY]), ...(options.fixtures ?? [])],
    env: { BUREAU_STATE_DIR: stateDir, ...options.env },
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
  };
}
