import * as vscode from 'vscode';
import type { OutsideChoice } from '../../runtime/api';
import type { ServiceId } from '../../sources/outside/settings';
import { notify } from '../notify';

const KEYED = [
  { label: 'Tavily', service: 'tavily' },
  { label: 'Brave', service: 'brave' },
] as const;

const secretName = (service: ServiceId): string => `bureau.searchKey.${service}`;

/**
 * These settings have machine scope, so VS Code ignores what a workspace sets for them. The runtime
 * checks the values, and names any that is wrong.
 */
export function outsideChoice(secrets: vscode.SecretStorage): OutsideChoice {
  const settings = vscode.workspace.getConfiguration('bureau.search');
  return {
    services: settings.get('services'),
    key: async (service: ServiceId) => secrets.get(secretName(service)),
    searxng: settings.get<string>('searxngAddress') || undefined,
    mcp: settings.get('mcpServers'),
    allow: settings.get('trustedSites'),
    deny: settings.get('blockedSites'),
    hosts: settings.get('privateHosts'),
  };
}

export async function setSearchKey(secrets: vscode.SecretStorage): Promise<void> {
  const title = 'Set Search Key';
  const picked = await vscode.window.showQuickPick(KEYED, { title, placeHolder: 'Which service?' });
  if (!picked) return;
  const { label, service } = picked;
  const typed = await vscode.window.showInputBox({
    title: `${label} Key`,
    prompt: "It is kept in VS Code's secret storage. Leave this empty to remove it.",
    password: true,
    ignoreFocusOut: true,
  });
  if (typed === undefined) return;
  if (!typed.trim()) {
    await secrets.delete(secretName(service));
    return void notify('Information', `The ${label} key is removed.`);
  }
  await secrets.store(secretName(service), typed.trim());
  void offerToTurnOn(label, service);
}

/** Having a key is not yet consent to send queries. */
async function offerToTurnOn(label: string, service: ServiceId): Promise<void> {
  const settings = (): vscode.WorkspaceConfiguration =>
    vscode.workspace.getConfiguration('bureau.search');
  const services = (): string[] => settings().get('services', []);
  const saved = `The ${label} key is saved.`;
  if (services().includes(service)) return notify('Information', saved);
  const question = `${saved} Search with it? Queries show ${label} what you are writing about.`;
  if (!(await vscode.window.showInformationMessage(question, `Turn On ${label}`))) return;
  await settings().update('services', [...services(), service], vscode.ConfigurationTarget.Global);
}
