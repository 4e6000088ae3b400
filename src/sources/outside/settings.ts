import * as z from 'zod';
import { SERVICE_IDS, type ServiceId } from './services';

export type { ServiceId };

const WebAddress = z.url({ protocol: /^https?$/ });
const Names = z.array(z.string().trim().min(1)).default([]);
const Strings = z.record(z.string(), z.string());

const Tool = z.object({
  /** The search tool. It can be left out if only one has "search" in its name. */
  tool: z.string().optional(),
  /** The argument that takes the query. It can be left out if the tool's schema tells. */
  argument: z.string().optional(),
});

export const McpServer = z.union([
  Tool.extend({
    command: z.string().min(1),
    args: z.array(z.string()).default([]),
    env: Strings.optional(),
  }),
  Tool.extend({ url: WebAddress, headers: Strings.optional() }),
]);
export type McpServer = z.infer<typeof McpServer>;

type KeyGetter = (service: ServiceId) => Promise<string | undefined>;

/** These name endpoints and commands, so they must come from the user, never from a workspace. */
export const OutsideSettings = z.object({
  /** The services that are turned on. */
  services: z.array(z.enum(SERVICE_IDS)).default([]),
  /** Asked for each search, so that a corrected key works at once. */
  key: z.custom<KeyGetter>((value) => typeof value === 'function').optional(),
  /** The address of the user's SearXNG. */
  searxng: WebAddress.optional(),
  /** By name. Each is the service `mcp:NAME`. */
  mcp: z.record(z.string().regex(/^[\w.-]+$/), McpServer).default({}),
  /** Sites, with their subdomains, that are trusted most. */
  allow: Names,
  /** Sites, with their subdomains, that are never fetched. */
  deny: Names,
  /** The hosts that the user named, as `host` or `host:port`. They may have private addresses. */
  hosts: Names,
  /** Replaces a service's own address, for a mirror or a gateway. */
  addresses: z.partialRecord(z.enum(SERVICE_IDS), WebAddress).default({}),
  /** Where the proxy variables are read. By default, the process's environment. */
  env: z.custom<NodeJS.ProcessEnv>((value) => typeof value === 'object').optional(),
});
export type OutsideSettings = z.infer<typeof OutsideSettings>;
