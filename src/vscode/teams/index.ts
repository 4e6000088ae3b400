import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import type { Attention } from '../attention';
import type { Commands } from '../bureau';
import { notify } from '../notify';
import { pickTicket, type TicketArgument } from '../prompts';
import { startTicket } from '../start';
import type { Desk, Runtimes } from '../runtimes';
import { clickedSubjects, type Subject } from '../subjects';
import { completeDefinitions } from './completion';
import { createDefinition } from './create';
import { showProblems } from './problems';
import { reflectOnClose, teaches } from './reflection';
import { askObjective, pickFiles, pickTeam } from './run';

/** Helps with a workspace's own team and role files, and returns the commands for teams. */
export function openTeams(
  context: vscode.ExtensionContext,
  runtimes: Runtimes,
  models: { ensure(): Promise<boolean> },
  panel: { show(id: string): void },
  attention: Attention,
): Commands {
  context.subscriptions.push(
    showProblems(runtimes),
    completeDefinitions(runtimes),
    reflectOnClose(runtimes),
  );

  async function pickDesk(): Promise<Desk | undefined> {
    const folders = vscode.workspace.workspaceFolders ?? [];
    if (folders.length === 0) {
      const message = t`Open a folder first. Teams and roles belong to one.`;
      throw new BureauError('usage', message, { type: 'open-folder' });
    }
    const folder = folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders[0];
    return folder && runtimes.deskFor(folder.uri);
  }

  async function create(kind: 'team' | 'role'): Promise<void> {
    const desk = await pickDesk();
    const name = desk && (await createDefinition(kind, context.asAbsolutePath('media'), desk.root));
    if (name && kind === 'role') await mentionIfIdle(desk, name);
  }

  return {
    newTeam: () => create('team'),
    newRole: () => create('role'),

    async runTeam(clicked: unknown, selected: unknown) {
      const given = clickedSubjects(clicked, selected);
      const desk = given[0] ? runtimes.deskFor(given[0].uri) : await pickDesk();
      const team = desk && (await pickTeam(desk));
      if (team?.target === 'change') return review(desk!, team.name, given);
      const subjects = team && (given.length > 0 ? given : await pickFiles(desk, team));
      const objective = subjects && (await askObjective(team));
      if (!objective || !(await models.ensure())) return undefined;

      const id = await startTicket(desk, { objective, team: team.name }, subjects);
      panel.show(id);
      return id;
    },

    async reflect(argument: TicketArgument) {
      const ticket = await pickTicket(runtimes, argument, {
        none: t`There is no ticket to learn from.`,
        fits: teaches,
      });
      if (!ticket || !(await models.ensure())) return undefined;
      const { id } = await runtimes.get(ticket.id).runtime.reflect(ticket.id);
      attention.follow(id);
      return id;
    },
  };
}

/** A team for changes is started like any review, so that the user picks what it reads. */
function review({ root }: Desk, team: string, files: Subject[]): Thenable<string | undefined> {
  const run = vscode.commands.executeCommand<string | undefined>;
  const uris = files.map(({ uri }) => uri);
  return uris.length > 0
    ? run('bureau.reviewFiles', uris[0], uris, team)
    : run('bureau.reviewChanges', { rootUri: vscode.Uri.file(root), team });
}

async function mentionIfIdle({ runtime }: Desk, role: string): Promise<void> {
  const { teams } = await runtime.catalog();
  const cast = ['router', ...teams.flatMap(({ stages }) => stages.flatMap(({ roles }) => roles))];
  if (cast.includes(role)) return;
  const message = t`The role ${role} is in no team yet. Add it to the roles of a stage in a team's file.`;
  void notify('Information', message, { [t`New Team`]: ['bureau.newTeam'] });
}
