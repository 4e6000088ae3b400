import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { messageOf } from '../../core/errors';
import { checkModel } from '../../models/check';
import { backendOf, type Host } from '../../models/lineup';
import { Model } from '../../models/model';
import { notify, type Buttons } from '../notify';
import { plain } from '../plain';
import { offers, type Row, section } from './offers';
import { type Choice, keyName, type Purpose, saveChoice } from './settings';

type Detour = vscode.QuickPickItem & { detour: 'role' | 'fallback' };

/** Lets the user pick a model, and saves it once it has answered. Resolves to whether one was. */
export async function chooseModel(
  context: vscode.ExtensionContext,
  host: Host,
  next: Buttons,
  purpose: Purpose = { kind: 'main' },
): Promise<boolean> {
  const row = await pickRow(host, purpose);
  if (!row) return false;
  if ('detour' in row) {
    if (row.detour === 'fallback') return chooseModel(context, host, next, { kind: 'fallback' });
    const role = await pickRole(context, host);
    return role !== undefined && chooseModel(context, host, next, { kind: 'role', role });
  }
  const choice = await row.take?.();
  if (!choice) return false;

  for (;;) {
    try {
      const result = await test(choice, host);
      if (result === undefined) return false;
      if (choice.key && choice.endpoint) {
        await context.secrets.store(keyName(new URL(choice.endpoint).origin), choice.key);
      }
      await saveChoice(choice, purpose);
      void notify('Information', result, next);
      return true;
    } catch (error) {
      const [message, retry] = [plain(messageOf(error), 900), t`Try Again`];
      const pressed = await vscode.window.showErrorMessage(message, t`Choose Again`, retry);
      if (pressed !== retry) {
        return pressed !== undefined && chooseModel(context, host, next, purpose);
      }
    }
  }
}

async function pickRow(host: Host, purpose: Purpose): Promise<Row | Detour | undefined> {
  const { model, roles, fallbacks } = host.settings();
  const detours: Detour[] = [
    {
      label: '$(person) ' + t`Set a model for one role…`,
      description: Object.keys(roles).join(', '),
      detour: 'role',
    },
    {
      label: '$(history) ' + t`Add a fallback…`,
      description: fallbacks.join(', '),
      detour: 'fallback',
    },
  ];
  const more = section(t`More`, model && purpose.kind === 'main' ? detours : []);
  const rows = offers(host).then((found) => [...found, ...more]);
  return vscode.window.showQuickPick<Row | Detour>(rows, {
    title: t`Bureau: Choose Model`,
    placeHolder: promptFor(purpose, model),
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
}

function promptFor(purpose: Purpose, model: string): string {
  if (purpose.kind === 'role') return t`The model for the ${purpose.role}`;
  if (purpose.kind === 'fallback') return t`The model to use when ${model} fails`;
  return model
    ? t`The team now uses ${model}`
    : t`The team needs a model. You can change it later.`;
}

async function pickRole(context: vscode.ExtensionContext, host: Host): Promise<string | undefined> {
  const folders = [
    vscode.Uri.joinPath(context.extensionUri, 'media/roles'),
    ...(vscode.workspace.workspaceFolders ?? []).map(({ uri }) =>
      vscode.Uri.joinPath(uri, '.bureau/roles'),
    ),
  ];
  const listings = await Promise.all(
    folders.map((folder) => vscode.workspace.fs.readDirectory(folder).then(undefined, () => [])),
  );
  const names = listings.flat().flatMap(([file]) => /^.+(?=\.md$)/.exec(file) ?? []);
  const { roles, model } = host.settings();
  const rows = [...new Set(names)].map((label) => ({ label, description: roles[label] ?? model }));
  return (await vscode.window.showQuickPick(rows, { placeHolder: t`Which role?` }))?.label;
}

/** Resolves to how the model did, or to nothing if the user stopped the test. */
async function test(choice: Choice, host: Host): Promise<string | undefined> {
  const settings = { endpoint: '', ...choice, roles: {}, fallbacks: [] };
  const key: Host['key'] = async (origin) => choice.key ?? host.key(origin);
  const model = new Model(backendOf(choice.model, settings, { ...host, key }));
  const location = vscode.ProgressLocation.Notification;
  const options = { location, title: 'Bureau', cancellable: true };
  return vscode.window.withProgress(options, async (progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    const show = (message: string): void => progress.report({ message: plain(message) });
    show(t`Testing ${model.backend.name}`);
    try {
      return await checkModel(model, controller.signal, show);
    } catch (error) {
      if (controller.signal.aborted) return undefined;
      throw error;
    }
  });
}
