import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { survey } from '../../models/discover';
import { endpointAt, type Host, problemWithAddress } from '../../models/lineup';
import { type ProviderId, providerAt, PROVIDERS } from '../../models/providers';
import { answerOf } from '../prompts';
import type { Choice } from './settings';

const PLACEHOLDER = /(?<=\/\/)[A-Z][A-Z.]*[A-Z]/;

/** Asks for what a service needs: its address unless that is fixed, a key, and a model. */
export async function askForServer(id: ProviderId, host: Host): Promise<Choice | undefined> {
  const { label: title, url } = PROVIDERS[id];
  const address = url && !PLACEHOLDER.test(url) ? url : await askForAddress(title, url);
  if (!address) return undefined;
  const { origin } = new URL(address);
  const saved = await host.key(origin);
  const typed = await askForKey(title, origin, saved !== undefined, id === 'compatible');
  if (typed === undefined) return undefined;

  const key = typed.trim() || undefined;
  const endpoint = endpointAt(address, { ...host, key: () => Promise.resolve(key ?? saved) });
  // Not every server lists its models. If the key or address is wrong, the test will say so.
  const served = survey(endpoint, AbortSignal.timeout(10_000)).catch(() => undefined);
  // Azure lists the models that could be deployed, but is called by a deployment's name.
  const names = served.then((found) => (id === 'azure' ? [] : (found?.models.toSorted() ?? [])));
  const hint =
    id === 'azure' ? t`Pick or type the name of a deployment` : t`Pick or type the name of a model`;
  const model = await askForModel(title, hint, names);
  if (!model) return undefined;
  const found = (await served)?.provider ?? providerAt(endpoint.url);
  return { model, endpoint: endpoint.url, provider: id === 'compatible' ? found : id, key };
}

async function askForAddress(title: string, value: string): Promise<string | undefined> {
  const blank = PLACEHOLDER.exec(value);
  const address = await vscode.window.showInputBox({
    title,
    prompt: t`The base URL of the API.`,
    placeHolder: 'http://localhost:8000/v1',
    value,
    valueSelection: blank ? [blank.index, blank.index + blank[0].length] : undefined,
    ignoreFocusOut: true,
    validateInput: (text) =>
      blank && text.includes(blank[0])
        ? t`Replace ${blank[0]} with your own.`
        : problemWithAddress(text),
  });
  return address?.trim();
}

async function askForKey(
  title: string,
  origin: string,
  saved: boolean,
  optional: boolean,
): Promise<string | undefined> {
  const ifEmpty = saved
    ? t`Leave empty to keep the saved key`
    : optional && t`Leave empty if the server needs none`;
  return vscode.window.showInputBox({
    title,
    prompt: t`The API key. It is kept in secret storage, and sent only to ${origin}.`,
    placeHolder: ifEmpty || t`API key`,
    password: true,
    ignoreFocusOut: true,
    validateInput: (text) => (ifEmpty || text.trim() ? undefined : t`${title} needs a key.`),
  });
}

/** A list that fills when the server answers, and also takes a name that it lacks. */
function askForModel(
  title: string,
  placeholder: string,
  names: Promise<string[]>,
): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick();
  let listed: string[] = [];
  const refresh = (): void => {
    const typed = picker.value.trim();
    const own =
      typed && !listed.includes(typed) ? [{ label: typed, description: t`as typed` }] : [];
    picker.items = [...listed.map((label) => ({ label })), ...own];
  };
  Object.assign(picker, { title, placeholder, busy: true });
  picker.onDidChangeValue(refresh);
  void names.then((found) => {
    listed = found;
    picker.busy = false;
    refresh();
  });
  return answerOf(picker, () => picker.selectedItems[0]?.label ?? picker.value.trim());
}
