import assert from 'node:assert/strict';
import { isLocal } from '../../../../src/models/network';
import { isNamed, isOnSite } from '../../../../src/sources/outside/address';
import { trustIn } from '../../../../src/sources/outside/trust';

const at = (host: string): URL => new URL(`http://${host}/`);

describe('addresses', () => {
  it('are private in every spelling of loopback and the local ranges', () => {
    const hosts = `127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1
      100.64.0.1 224.0.0.1 [::1] [::] [::ffff:10.0.0.1] [::7f00:1] [fe80::1] [fd00::1] [fec0::1]
      [64:ff9b::a00:1] [2002:a00:1::] localhost LOCALHOST. a.localhost wiki printer.local db.internal`;
    for (const host of hosts.split(/\s+/)) assert.ok(isLocal(at(host).href), host);
  });

  it('are public otherwise', () => {
    for (const host of ['example.org', '172.32.0.1', '[2606:4700::1]', '[::ffff:172.32.0.1]']) {
      assert.ok(!isLocal(at(host).href, ['172.32.0.1']), host);
    }
  });

  it('are private if any address of the name is', () => {
    assert.ok(isLocal(at('example.org').href, ['172.32.0.1', '10.0.0.1']));
  });

  it('count as named only for that host, and that port if one was given', () => {
    assert.ok(isNamed(at('wiki:8080'), ['Wiki']));
    assert.ok(isNamed(at('wiki'), ['wiki:80']));
    assert.ok(!isNamed(at('wiki:9090'), ['wiki:8080']));
    assert.ok(!isNamed(at('a.wiki'), ['wiki']));
  });

  it('are on a site with its subdomains, however the site is written', () => {
    for (const site of ['example.org', '*.Example.org', 'https://example.org/']) {
      assert.ok(isOnSite(at('www.example.org.'), [site]), site);
      assert.ok(!isOnSite(at('badexample.org'), [site]), site);
    }
  });

  it('are trusted by the allow list, then by their kind', () => {
    const hosts = [
      'a.example.org',
      'www.gov.uk',
      'en.wikipedia.org',
      'gov.example.com',
      'reddit.com',
    ];
    assert.deepEqual(
      hosts.map((host) => trustIn(at(host), ['example.org'])),
      [0.9, 0.8, 0.7, 0.5, 0.3],
    );
  });
});
