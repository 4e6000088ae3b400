import { join } from 'node:path';
import type { Frame, Page } from 'playwright-core';
import { until } from './until';
import { openInBrowser } from './browser';
import { openOnDesktop } from './desktop';
import { createProfile, REPOSITORY, type EditorOptions } from './profile';

/** A real VS Code on a fresh profile, driven as a user would drive it. */
export interface Editor {
  page: Page;
  workspace: string;
  stateDir: string;
  /** Runs a command from the palette by its full title, such as `Bureau: Revise`. */
  command(title: string): Promise<void>;
  /** Types into the open input box or quick pick, and presses Enter. */
  answer(text: string): Promise<void>;
  /** Opens a file of the workspace by its relative path. */
  open(path: string): Promise<void>;
  /** Right-clicks a file in the Explorer, and picks from its Bureau menu. */
  explorerMenu(name: string, title: string): Promise<void>;
  /** The webview that holds an element matching the selector. */
  webview(selector: string): Promise<Frame>;
  /** Saves `.cache/screenshots/NAME.png`, and returns its path. */
  screenshot(name: string): Promise<string>;
  reload(): Promise<void>;
  /** Ends every process, and deletes the profile and the workspace. */
  close(): Promise<void>;
}

/** Uses code-server when `CODE_SERVER_DIR` is set, and otherwise downloads desktop VS Code. */
export async function launchEditor(options: EditorOptions = {}): Promise<Editor> {
  const profile = createProfile(options);
  const open = process.env.CODE_SERVER_DIR ? openInBrowser : openOnDesktop;
  const window = await open(profile, options);
  const { page } = window;
  const input = page.locator('.quick-input-box input');
  const rows = page.locator('.quick-input-list .monaco-list-row');

  async function ready(): Promise<void> {
    await page.locator('.monaco-workbench .statusbar-item').first().waitFor({ timeout: 90_000 });
  }

  /** Typed keys would land in a document if a tab that closes just then took the focus away. */
  async function fill(text: string, timeout?: number): Promise<void> {
    await input.waitFor({ timeout });
    await input.evaluate((box: HTMLInputElement, value) => {
      box.value = value;
      box.dispatchEvent(new Event('input', { bubbles: true }));
    }, text);
  }

  /** The palette does not refresh when an extension or a file turns up late, so open it anew. */
  async function pick(query: string, label: string): Promise<void> {
    const row = rows.filter({ has: page.getByText(label, { exact: true }) }).first();
    await until(`"${label}" in the palette`, async () => {
      if (await input.isVisible()) await input.press('Escape', { timeout: 2000 });
      await page.keyboard.press('F1');
      await fill(query, 2000);
      await row.click({ timeout: 3000 });
      return true;
    });
  }

  const command = (title: string): Promise<void> => pick(`>${title}`, title);

  await ready();
  return {
    page,
    workspace: profile.workspace,
    stateDir: profile.stateDir,
    command,
    async answer(text) {
      await fill(text);
      await input.press('Enter');
    },
    async open(path) {
      const name = path.split('/').at(-1)!;
      await pick(path, name);
      await page.locator('.tab.active', { hasText: name }).first().waitFor();
      // The tab comes first, and until its text does, extensions see no open editor.
      const shown = `.monaco-editor[data-uri$="/${encodeURIComponent(name)}"] .view-line:visible`;
      await page.locator(shown).first().waitFor();
    },
    async explorerMenu(name, title) {
      const item = (label: string) => page.getByRole('menuitem', { name: label, exact: true });
      await page.locator('.explorer-item', { hasText: name }).click({ button: 'right' });
      await item('Bureau').hover();
      // A menu ignores a click that comes right after it has opened.
      await item(title).click({ delay: 200 });
    },
    webview: (selector) =>
      until(`a webview with ${selector}`, async () => {
        for (const frame of page.frames()) {
          if (frame !== page.mainFrame() && (await frame.locator(selector).count())) return frame;
        }
      }),
    async screenshot(name) {
      const path = join(REPOSITORY, '.cache/screenshots', `${name}.png`);
      await page.screenshot({ path });
      return path;
    },
    async reload() {
      await Promise.all([page.waitForEvent('load'), command('Developer: Reload Window')]);
      await ready();
    },
    async close() {
      await window.close();
      profile.remove();
    },
  };
}
