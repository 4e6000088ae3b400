import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Request } from '../runtime/api';
import type { Attention } from './attention';
import type { Commands } from './bureau';
import { notify } from './notify';
import { pathOf } from './paths';
import { plain } from './plain';
import { askText, askWithSuggestions } from './prompts';
import type { Runtimes } from './runtimes';
import { byDesk, startTicket, type Wish } from './start';
import {
  clickedSubjects,
  currentSubjects,
  describeSubjects,
  subjectOf,
  writingEditor,
  type Subject,
} from './subjects';

/** A menu passes what was clicked. A key binding or an extension can pass the request itself. */
type Argument =
  vscode.Uri | Partial<Pick<Request, 'objective' | 'constraints' | 'out'>> | undefined;
type Researching = 'report' | 'deep-research';

const REVISIONS = [
  t`Fix spelling, grammar and punctuation`,
  t`Make it clearer`,
  t`Make it shorter`,
  t`Update it to match the workspace`,
];

const PROMPTS = {
  report: {
    title: t`Write Report`,
    titleFrom: (sources: string) => t`Write Report from ${sources}`,
    prompt: t`What should it answer, for whom, and at what length?`,
    placeHolder: t`Compare the ways to deploy a site, for a team lead, in 500 words`,
  },
  'deep-research': {
    title: t`Deep Research`,
    titleFrom: (sources: string) => t`Deep Research from ${sources}`,
    prompt: t`What is the question, and who is the report for? You can steer while it runs.`,
    placeHolder: t`Should we expand the e-bike trial? For the board`,
  },
  draft: {
    title: t`Write a Draft`,
    titleFrom: (sources: string) => t`Draft from ${sources}`,
    prompt: t`What should it say? A fact that you leave out becomes a placeholder.`,
    placeHolder: t`A short note to customers: the office moves on 3 May`,
  },
  any: {
    title: t`New Ticket`,
    titleFrom: (sources: string) => t`New Ticket from ${sources}`,
    prompt: t`What do you need? Bureau picks the team.`,
  },
};

/** The commands that open tickets. Each resolves to the id of the ticket, if it opened one. */
export function requestCommands(
  runtimes: Runtimes,
  models: { ensure(): Promise<boolean> },
  panel: { show(id: string): void },
  attention: Attention,
): Commands {
  async function workOn(subjects: Subject[], wish: Wish): Promise<string | undefined> {
    const ids: string[] = [];
    for (const [desk, own] of byDesk(runtimes, subjects)) {
      ids.push(await startTicket(desk, wish, own));
      attention.follow(ids.at(-1)!);
    }
    return ids[0];
  }

  async function write(
    team: Researching | 'draft' | undefined,
    argument: Argument,
    selected: unknown,
  ): Promise<string | undefined> {
    // What is on screen counts as of now: the focus may move while the user is asked.
    const editor = writingEditor();
    const isBlank = editor?.document.getText().trim() === '';
    const takesNotes = team === 'draft' || team === undefined;
    const onScreen = editor && !isBlank && takesNotes ? subjectOf(editor) : undefined;
    const given = givenIn(argument);
    let subjects: Subject[] | undefined = clickedSubjects(argument, selected);
    const { titleFrom, ...prompt } = PROMPTS[team ?? 'any'];
    if (subjects.length > 0) prompt.title = titleFrom(plain(describeSubjects(subjects), 60));
    const objective = given.objective ?? (await askText(prompt));
    if (!objective) return undefined;

    if (onScreen && subjects.length === 0 && !given.objective) subjects = await offer(onScreen);
    // A file outside the workspace does not make its folder a source just by being on screen.
    const beside = editor?.document.uri;
    const isHome = team === 'draft' || (beside && vscode.workspace.getWorkspaceFolder(beside));
    const home = subjects && (await homeOf(subjects[0]?.uri ?? (isHome ? beside : undefined)));
    if (!subjects || !home || !(await models.ensure())) return undefined;

    const desk = runtimes.deskFor(home.uri);
    let page = isBlank && pathOf(desk.root, editor.document.uri) ? editor.document : undefined;
    if (!vscode.workspace.workspaceFolders && !page && (team || subjects.length === 0)) {
      page = await vscode.workspace.openTextDocument({ language: 'markdown' });
      await vscode.window.showTextDocument(page);
    }
    const out = given.out ?? (page && pathOf(desk.root, page.uri));
    const id = await startTicket(desk, { ...given, objective, team, out }, subjects);
    panel.show(id);
    return id;
  }

  function research(team: Researching, argument: Argument, selected: unknown): unknown {
    if (vscode.workspace.workspaceFolders) return write(team, argument, selected);
    return void notify('Information', t`A report is researched in a folder of documents.`, {
      [t`Open Folder`]: ['vscode.openFolder'],
      [t`Draft Instead`]: ['bureau.draft'],
    });
  }

  return {
    newTicket: (argument: Argument, selected: unknown) => write(undefined, argument, selected),
    draft: (argument: Argument, selected: unknown) => write('draft', argument, selected),
    writeReport: (argument: Argument, selected: unknown) => research('report', argument, selected),
    deepResearch: (argument: Argument, selected: unknown) =>
      research('deep-research', argument, selected),

    async revise(argument: Argument, selected: unknown) {
      const subjects = await subjectsFor(argument, selected);
      if (subjects.length === 0) return undefined;
      const given = givenIn(argument);
      const title = t`Revise ${describeSubjects(subjects)}`;
      const hint = t`Say what should change and press Enter, or pick below`;
      const objective = given.objective ?? (await askWithSuggestions(title, hint, REVISIONS));
      if (!objective || !(await models.ensure())) return undefined;
      return workOn(subjects, { ...given, objective, team: 'revise' });
    },

    async proofread(argument: Argument, selected: unknown) {
      const subjects = await subjectsFor(argument, selected);
      const objective = t`Proofread ${describeSubjects(subjects)}`;
      return workOn(subjects, { objective, ...givenIn(argument), team: 'proofread' });
    },
  };
}

function givenIn(argument: Argument): Partial<Wish> {
  if (!argument || argument instanceof vscode.Uri) return {};
  const { objective, constraints, out } = argument;
  return { ...(objective && { objective }), constraints, out };
}

async function subjectsFor(argument: Argument, selected: unknown): Promise<Subject[]> {
  const clicked = clickedSubjects(argument, selected);
  return clicked.length > 0 ? clicked : currentSubjects();
}

/** A file is not sent to a model only because it happens to be open. */
async function offer(subject: Subject): Promise<Subject[] | undefined> {
  const items = [
    { label: '$(file) ' + t`With ${plain(describeSubjects([subject]))}`, subjects: [subject] },
    { label: '$(circle-slash) ' + t`Without it`, subjects: [] },
  ];
  const placeHolder = t`Is the open document part of this request?`;
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.subjects;
}

/** Something in the root that a new document belongs to. Undefined if the user backs out. */
async function homeOf(near: vscode.Uri | undefined): Promise<{ uri?: vscode.Uri } | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0 || (near && vscode.workspace.getWorkspaceFolder(near))) {
    return { uri: near };
  }
  if (folders.length === 1) return folders[0];
  return vscode.window.showWorkspaceFolderPick({ placeHolder: t`Which folder is this for?` });
}
