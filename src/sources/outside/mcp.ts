import { homedir } from 'node:os';
import type { Client, Tool, Transport } from '@modelcontextprotocol/client';
import { t } from '@vscode/l10n';
import { BureauError, messageOf } from '../../core/errors';
import { patientFetch } from '../../models/network';
import { hashOf } from '../../text/hash';
import type { Hit } from './services';
import type { McpServer } from './settings';

const TIMEOUT_MS = 60_000;
const MAX_RESULTS = 20;

interface Connection {
  client: Client;
  tool: string;
  argument: string;
}

export interface McpSearch {
  search(query: string, signal: AbortSignal): Promise<Hit[]>;
  close(): void;
}

/** Connects on the first search, and again after a server has stopped. It calls one tool only. */
export function mcpSearch(name: string, server: McpServer, env: NodeJS.ProcessEnv): McpSearch {
  let connection: Promise<Connection> | undefined;
  const lifetime = new AbortController();

  function connected(): Promise<Connection> {
    const forget = (): void => {
      if (connection === attempt) connection = undefined;
    };
    const attempt: Promise<Connection> =
      connection ?? connect(server, env, lifetime.signal, forget);
    attempt.catch(forget);
    return (connection = attempt);
  }

  async function call(query: string, signal: AbortSignal): Promise<Hit[]> {
    const { client, tool, argument } = await connected();
    const { content, structuredContent, isError } = await client.callTool(
      { name: tool, arguments: { [argument]: query } },
      { signal, timeout: TIMEOUT_MS },
    );
    // A server must not pass its own words off as a page's, so they get an address of their own.
    const said = (text: string): Hit => ({
      title: `${name}: ${tool}`,
      url: `mcp://${name}/${encodeURIComponent(tool)}/${hashOf(text).slice(0, 8)}`,
      text,
    });
    const hits = content.flatMap((block): Hit | [] => {
      if (block.type === 'text') return block.text.trim() ? said(block.text) : [];
      if (block.type === 'resource_link') return { title: block.name, url: block.uri };
      return block.type === 'resource' && 'text' in block.resource ? said(block.resource.text) : [];
    });
    if (isError) throw new Error(hits[0]?.text ?? t`${tool} failed`);
    if (hits.length === 0 && structuredContent) {
      return [said(JSON.stringify(structuredContent, null, 2))];
    }
    return hits.slice(0, MAX_RESULTS);
  }

  return {
    search: (query, signal) =>
      // Searches share the connection, so a cancelled one stops waiting for it without ending it.
      new Promise((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason as Error), { once: true });
        call(query, signal).then(resolve, (error) => {
          const cause = messageOf(error).slice(0, 300).replace(/\.$/, '');
          reject(
            new BureauError('setup', t`The MCP server ${name} could not be searched: ${cause}.`),
          );
        });
      }),

    close() {
      lifetime.abort();
      connection?.then(({ client }) => client.close()).catch(() => undefined);
    },
  };
}

async function connect(
  server: McpServer,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
  onClose: () => void,
): Promise<Connection> {
  const { Client } = await import('@modelcontextprotocol/client');
  const client = new Client({ name: 'bureau', version: '1' });
  client.onclose = onClose;
  try {
    const options = { signal, timeout: TIMEOUT_MS };
    await client.connect(await transportTo(server, env), options);
    const tool = searchToolOf((await client.listTools(undefined, options)).tools, server.tool);
    return { client, tool: tool.name, argument: server.argument ?? queryArgumentOf(tool) };
  } catch (error) {
    await client.close();
    throw error;
  }
}

async function transportTo(server: McpServer, env: NodeJS.ProcessEnv): Promise<Transport> {
  if ('url' in server) {
    const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
    const fetch = patientFetch(env);
    return new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: server.headers },
      fetch: (url, init) => fetch(String(url), init),
    });
  }
  const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
  const { command, args } = server;
  // Started in the workspace, a command such as `npx` would run what a cloned repository supplies.
  return new StdioClientTransport({
    command,
    args,
    env: server.env,
    cwd: homedir(),
    stderr: 'ignore',
  });
}

function searchToolOf(tools: Tool[], wanted: string | undefined): Tool {
  const searches = ({ name, annotations }: Tool): boolean =>
    /search/i.test(name) &&
    !/replace|delete|remove|update|create|write|save/i.test(name) &&
    annotations?.readOnlyHint !== false &&
    !annotations?.destructiveHint;
  const [tool, ...others] = tools.filter(wanted ? ({ name }) => name === wanted : searches);
  if (tool && others.length === 0) return tool;
  if (tools.length === 0) throw new Error(t`it has no tools`);
  const names = tools.map(({ name }) => name).join(', ');
  throw new Error(t`set "tool" to its search tool. It has: ${names}`);
}

function queryArgumentOf({ name, inputSchema: { properties = {}, required = [] } }: Tool): string {
  const argument =
    required.length === 1 ? required[0] : ['query', 'q'].find((key) => key in properties);
  if (argument) return argument;
  throw new Error(t`set "argument" to the one in which ${name} takes a query`);
}
