import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { version } from '../../package.json';
import type { Runtime } from '../runtime/api';
import { claimData } from './check';
import { hitOf } from './search';
import { summaryOf } from './summary';

/** Clients give up on a call after a minute. */
const WAIT_MS = 45_000;

/** Lets other agents use Bureau. No tool accepts a proposal or adds to a budget: a person does that. */
export async function serveMcp(runtime: Runtime): Promise<void> {
  const { McpServer } = await import('@modelcontextprotocol/server');
  const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
  serveStdio(() => {
    const server = new McpServer({ name: 'bureau', version });
    function tool<Shape extends z.ZodRawShape>(
      name: string,
      description: string,
      shape: Shape,
      run: (input: z.infer<z.ZodObject<Shape>>) => Promise<unknown>,
    ): void {
      const inputSchema: z.ZodObject = z.object(shape);
      server.registerTool(name, { description, inputSchema }, async (input) => {
        const result = await run(input as z.infer<z.ZodObject<Shape>>);
        return { content: [{ type: 'text', text: JSON.stringify(result) }] };
      });
    }
    const paths = z.array(z.string()).default([]).describe('Relative to the workspace.');

    tool(
      'start_ticket',
      'Starts a team on a report, draft or revision. Its result is a proposal, which only the user can accept.',
      {
        objective: z.string(),
        team: z.string().optional(),
        files: paths,
        out: z.string().optional(),
      },
      async ({ files, ...request }) =>
        summaryOf(await runtime.start({ ...request, files: files.map((path) => ({ path })) })),
    );
    tool(
      'watch_ticket',
      'Waits up to 45 seconds for a ticket to finish or block, then gives its state.',
      { id: z.string() },
      async ({ id }) => {
        await Promise.race([runtime.settled(id), sleep(WAIT_MS, undefined, { ref: false })]);
        return summaryOf(runtime.get(id));
      },
    );
    tool(
      'steer_ticket',
      'Steers a running ticket, or asks a follow-up of a finished one.',
      { id: z.string(), text: z.string() },
      async ({ id, text }) => summaryOf(await runtime.act(id, { type: 'steer', text })),
    );
    tool(
      'search',
      "Ranks the passages of the workspace's files.",
      { query: z.string(), limit: z.int().min(1).max(50).default(10) },
      async ({ query, limit }) => (await runtime.search(query, limit)).passages.map(hitOf),
    );
    tool(
      'check_evidence',
      'Says which recorded claims are fresh, stale or unchecked.',
      { paths },
      async (input) => (await runtime.check(input.paths)).map(claimData),
    );
    return server;
  });
  // With its client gone, running tickets are left interrupted, to be resumed.
  process.stdin.once('end', () => runtime.dispose());
}
