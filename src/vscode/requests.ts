import * as vscode from 'vscode';
import { DEFAULT_BUDGET, type Budget } from '../core/budget';
import { BureauError } from '../core/errors';
import type { Request } from '../runtime/api';
import type { Attention } from './attention';
import type { Commands } from './bureau';
import { openDocument } from './documents';
import { notify } from './notify';
import { pathOf } from './paths';
import { plain } from './plain';
import { askText, askWithSuggestions } from './prompts';
import type { Desk, Runtimes } from './runtimes';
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
type Wish = Omit<Request, 'files' | 'budget'>;

const REVISIONS = [
  'Fix spelling, grammar and punctuation',
  'Make it clearer',
  'Make it shorter',
  'Update it to match the workspace',
];

const PROMPTS = {
  report: {
    title: 'Write Report',
    prompt: 'What should it answer, for whom, and at what length?',
    placeHolder: 'Compare the ways to deploy a site, for a team lead, in 500 words',
  },
  draft: {
    title: 'Draft',
    prompt: 'What should it say? A fact that you leave out becomes a placeholder.',
    placeHolder: 'A short note to customers: the office moves on 3 May',
  },
  any: { title: 'New Ticket', prompt: 'What do you need? Bureau picks the team.' },
};

/** The commands that open tickets. Each resolves to the id of the ticket, if it opened one. */
export function requestCommands(
  runtimes: Runtimes,
  models: { ensure(): Promise<boolean> },
  panel: { show(id: string): void },
  attention: Attention,
): Commands {
  async function start({ root, runtime }: Desk, wish: Wish, subjects: Subject[]): Promise<string> {
    const files = subjects.map(({ uri, selection }) => {
      const path = pathOf(root, uri);
      if (path) return { path, selection };
      throw new BureauError('usage', `${uri.toString(true)} is not a file in ${root}.`);
    });
    return (await runtime.start({ ...wish, files, budget: budgetSetting() })).id;
  }

  /** A ticket stays within one root, so files of several roots get a ticket each. */
  async function workOn(subjects: Subject[], wish: Wish): Promise<string | undefined> {
    const ids: string[] = [];
    for (const desk of new Set(subjects.map(({ uri }) => runtimes.deskFor(uri)))) {
      const own = subjects.filter(({ uri }) => runtimes.deskFor(uri) === desk);
      ids.push(await start(desk, wish, own));
      attention.follow(ids.at(-1)!);
    }
    return ids[0];
  }

  async function write(
    team: 'report' | 'draft' | undefined,
    argument: Argument,
    selected: unknown,
  ): Promise<string | undefined> {
    // What is on screen counts as of now: the focus may move while the user is asked.
    const editor = writingEditor();
    const isBlank = editor?.document.getText().trim() === '';
    const onScreen = editor && !isBlank && team !== 'report' ? subjectOf(editor) : undefined;
    const given = givenIn(argument);
    const objective = given.objective ?? (await askText(PROMPTS[team ?? 'any']));
    if (!objective) return undefined;

    let subjects: Subject[] | undefined = clickedSubjects(argument, selected);
    if (onScreen && subjects.length === 0 && !given.objective) subjects = await offer(onScreen);
    const home = subjects && (await homeOf(subjects[0]?.uri ?? editor?.document.uri));
    if (!subjects || !home || !(await models.ensure())) return undefined;

    const desk = runtimes.deskFor(home.uri);
    let page = isBlank ? editor.document : undefined;
    if (!vscode.workspace.workspaceFolders && !page && team) {
      page = await vscode.workspace.openTextDocument({ language: 'markdown' });
      await vscode.window.showTextDocument(page);
    }
    const out = given.out ?? (page && pathOf(desk.root, page.uri));
    const id = await start(desk, { ...given, objective, team, out }, subjects);
    panel.show(id);
    return id;
  }

  return {
    newTicket: (argument: Argument, selected: unknown) => write(undefined, argument, selected),
    draft: (argument: Argument, selected: unknown) => write('draft', argument, selected),

    writeReport(argument: Argument, selected: unknown) {
      if (vscode.workspace.workspaceFolders) return write('report', argument, selected);
      return void notify('Information', 'A report is researched in a folder of documents.', {
        'Open Folder': ['vscode.openFolder'],
        'Draft Instead': ['bureau.draft'],
      });
    },

    async revise(argument: Argument, selected: unknown) {
      const subjects = await subjectsFor(argument, selected);
      if (subjects.length === 0) return undefined;
      const given = givenIn(argument);
      const title = `Revise ${describeSubjects(subjects)}`;
      const hint = 'Say what should change and press Enter, or pick below';
      const objective = given.objective ?? (await askWithSuggestions(title, hint, REVISIONS));
      if (!objective || !(await models.ensure())) return undefined;
      return workOn(subjects, { ...given, objective, team: 'revise' });
    },

    async proofread(argument: Argument, selected: unknown) {
      const subjects = await subjectsFor(argument, selected);
      const objective = `Proofread ${describeSubjects(subjects)}`;
      const id = await workOn(subjects, { objective, ...givenIn(argument), team: 'proofread' });
      // Findings are shown in open documents. A file that cannot be opened is in the report.
      await Promise.allSettled(subjects.map(({ uri }) => openDocument(uri)));
      return id;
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
    { label: `$(file) With ${plain(describeSubjects([subject]))}`, subjects: [subject] },
    { label: '$(circle-slash) Without it', subjects: [] },
  ];
  const placeHolder = 'Is the open document part of this request?';
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.subjects;
}

/** Something in the root that a new document belongs to. Undefined if the user backs out. */
async function homeOf(near: vscode.Uri | undefined): Promise<{ uri?: vscode.Uri } | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0 || (near && vscode.workspace.getWorkspaceFolder(near))) {
    return { uri: near };
  }
  if (folders.length === 1) return folders[0];
  return vscode.window.showWorkspaceFolderPick({ placeHolder: 'Which folder is this for?' });
}

function budgetSetting(): Partial<Budget> {
  const settings = vscode.workspace.getConfiguration('bureau.budget');
  function cap(name: keyof Budget): number {
    const value = settings.get(name, DEFAULT_BUDGET[name]);
    if (typeof value === 'number' && value > 0) return value;
    throw new BureauError('usage', `The setting bureau.budget.${name} must be a number above 0.`);
  }
  return { calls: cap('calls'), tokens: cap('tokens'), cost: cap('cost') };
}
