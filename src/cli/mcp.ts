import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { version } from '../../package.json';
import type { Team } from '../core/team';
import { isRunning, type Ticket } from '../core/ticket';
import type { Request, Runtime } from '../runtime/api';
import { checkOutcome, claimData } from './check';
import { blockedLines, proposalLines } from './print';
import { hitOf } from './search';
import { summaryOf } from './summary';
import { workspacePath } from './terminal';

/** Clients give up on a call after a minute. */
const WAIT_MS = 45_000;

/** What a tool gives: data, and lines that say what it lacks or what to do next. */
type Answer = [data: unknown, notes: string[]];

interface Tool {
  name: string;
  description: string;
  inputSchema: z.ZodObject;
  run: (input: unknown) => Promise<Answer>;
}

/** Lets other agents use Bureau. No tool accepts a proposal or adds to a budget: a person does that. */
export async function serveMcp(runtime: Runtime): Promise<void> {
  const { McpServer } = await import('@modelcontextprotocol/server');
  const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
  const tools = toolsOf(runtime, (await runtime.catalog()).teams);
  const instructions = `Bureau runs teams of agents on the files in ${process.cwd()}. Start a ticket, then call watch_ticket until its status is confirmed or blocked. No tool changes a file: a ticket proposes hunks, which only the user can accept.`;
  serveStdio(() => {
    const server = new McpServer({ name: 'bureau', version }, { instructions });
    for (const { name, run, ...definition } of tools) {
      server.registerTool(name, definition, async (input) => {
        const [data, notes] = await run(input);
        const texts = [JSON.stringify(data), notes.join('\n')].filter(Boolean);
        return { content: texts.map((text) => ({ type: 'text', text })) };
      });
    }
    return server;
  });
  // With its client gone, running tickets are left interrupted, to be resumed.
  process.stdin.once('end', () => runtime.dispose());
}

function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>) => Promise<Answer>,
): Tool {
  return { name, description, inputSchema: z.object(shape), run: run as Tool['run'] };
}

function toolsOf(runtime: Runtime, teams: Team[]): Tool[] {
  const paths = z.array(z.string()).default([]);
  const id = z.string().describe("The ticket's id.");
  const choices = teams
    .filter(({ target }) => target === 'new' || target === 'files')
    .map(({ name, description }) => `${name}: ${description}`);

  return [
    tool(
      'start_ticket',
      'Starts a team on a report, draft, revision or proofreading, and returns at once. Follow it with watch_ticket.',
      {
        objective: z.string().describe('What is wanted, in plain words.'),
        team: z
          .string()
          .optional()
          .describe(['With none, a router picks.', ...choices].join('\n')),
        files: paths.describe('Files or folders to work on; for a new document, its sources.'),
        out: z.string().optional().describe('The path of a new document.'),
      },
      async ({ objective, team, files, out }) => {
        const named = files.map((path) => ({ path: workspacePath(path) }));
        return answerOf(
          await runtime.start({ objective, team, files: named, out: out && workspacePath(out) }),
        );
      },
    ),
    tool(
      'review_changes',
      'Starts a code review, by default of all uncommitted work, and returns at once. Follow it with watch_ticket.',
      {
        about: z.string().default('').describe('What the change is for.'),
        base: z
          .string()
          .optional()
          .describe("Review this branch's commits since it left this one instead."),
      },
      async ({ about: objective, base }) => {
        const change: Request['change'] = base ? { kind: 'branch', base } : { kind: 'uncommitted' };
        return answerOf(await runtime.start({ objective, team: 'code-review', change }));
      },
    ),
    tool(
      'watch_ticket',
      `Waits up to ${WAIT_MS / 1000} seconds for a ticket to finish or block, then gives its findings and hunks. In a hunk, [E1] cites the evidence with id 1.`,
      { id },
      async (input) => {
        await Promise.race([runtime.settled(input.id), sleep(WAIT_MS, undefined, { ref: false })]);
        return answerOf(runtime.get(input.id));
      },
    ),
    tool(
      'steer_ticket',
      'Steers a running ticket, or asks a follow-up of a finished one.',
      { id, text: z.string().describe('What to do differently, or next.') },
      async (input) => answerOf(await runtime.act(input.id, { type: 'steer', text: input.text })),
    ),
    tool(
      'search',
      "Ranks the passages of the workspace's files by the words of the query. It calls no model.",
      { query: z.string(), limit: z.int().min(1).max(50).default(10) },
      async ({ query, limit }) => {
        const { passages, skipped } = await runtime.search(query, limit);
        return [passages.map(hitOf), skipped];
      },
    ),
    tool(
      'check_evidence',
      'Holds the cited claims that Bureau has recorded against their sources, and says which are fresh, stale or unchecked. It calls no model.',
      { paths: paths.describe('Documents or folders. With none, the whole workspace.') },
      async (input) => {
        const claims = await runtime.check(input.paths.map(workspacePath));
        return [claims.map(claimData), [checkOutcome(claims)]];
      },
    ),
  ];
}

function answerOf(ticket: Ticket): Answer {
  if (isRunning(ticket)) return [summaryOf(ticket), ['It is still running. Call watch_ticket.']];
  const choices = [...blockedLines(ticket), ...proposalLines(ticket)];
  return [
    summaryOf(ticket),
    choices.length > 0 ? ['Pass this on, for the user to decide:', ...choices] : [],
  ];
}
