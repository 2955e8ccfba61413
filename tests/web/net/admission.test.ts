import { init } from 'carom';
import { BanList, createIdentity, reasonOf } from 'carom/net';
import { describe, expect, test, vi } from 'vitest';
import { endOf, RoomRig, refusalsOf } from './support/rooms.js';

await init();

const names = ({ room }) => room.members.map(({ name }) => name);

describe('a password', () => {
  test('lets in only those who know it, and the list says that there is one', async () => {
    const rig = new RoomRig();
    const host = await rig.enter('Hal', { room: { password: 'swordfish' } });
    expect(endOf(await rig.enter('None'))).toEqual({ code: 'password', message: 'the room needs a password' });
    const wrong = await rig.enter('Wrong', { password: 'Swordfish' });
    expect([endOf(wrong), wrong.confirmed]).toEqual([
      { code: 'password', message: 'the password is wrong' },
      undefined,
    ]);
    await rig.enter('Right', { password: 'swordfish' });
    expect([names(rig), host.locked, (await rig.lobby.list())[0].locked]).toEqual([['Hal', 'Right'], true, true]);
    host.setPassword('');
    await rig.play(0.2);
    expect([(await rig.enter('Late')).status, host.locked]).toEqual(['playing', false]);
  });

  test('takes five guesses from an address, and then not even the right one, for a while', async () => {
    const rig = new RoomRig();
    await rig.enter('Hal', { room: { password: 'swordfish' } });
    const guess = (password, address = 'here') => rig.enter('Guesser', { password, address });
    for (let count = 0; count < 5; count++) expect(endOf(await guess(`${count}`)).message).toMatch(/is wrong/);
    expect(endOf(await guess('swordfish')).message).toMatch(/too many wrong passwords/);
    expect((await guess('swordfish', 'there')).status).toBe('playing');
    await rig.play(12);
    expect((await guess('swordfish')).status).toBe('playing');
  });

  test('is not asked again of one who comes back to their seat', async () => {
    const rig = new RoomRig();
    const [host, guest] = [await rig.enter('Hal'), await rig.enter('Gus')];
    host.setPassword('new');
    await rig.play(0.2);
    guest.cut();
    await rig.play(1);
    expect([guest.log.status.map(({ status }) => status), guest.player]).toEqual([
      ['playing', 'reconnecting', 'playing'],
      2,
    ]);
  });
});

describe('a ban', () => {
  test('removes a player, and keeps out their identity and their address until it is lifted', async () => {
    const rig = new RoomRig();
    const identity = await createIdentity();
    const [host, other] = [await rig.enter('Hal'), await rig.enter('Oli')];
    const pest = await rig.enter('Pest', { identity, address: 'den' });
    host.ban(pest.player, 'spam');
    await rig.play(0.2);
    const banned = { code: 'banned', message: 'you are banned: spam' };
    expect(endOf(pest)).toEqual(banned);
    for (const disguise of [{ identity }, { address: 'den' }, { address: 'den', token: pest.token }]) {
      expect(endOf(await rig.enter('New', disguise))).toEqual(banned);
    }
    expect([names(rig), host.bans, other.bans]).toEqual([['Hal', 'Oli'], [{ id: 1, name: 'Pest' }], []]);
    host.unban(1);
    await rig.play(0.2);
    expect((await rig.enter('Pest', { identity, address: 'den' })).status).toBe('playing');
  });

  test('leaves out an address that the admin shares', async () => {
    const rig = new RoomRig();
    const host = await rig.enter('Hal', { address: 'home' });
    const known = await rig.enter('Known', { address: 'home', identity: await createIdentity() });
    const unknown = await rig.enter('Unknown', { address: 'home' });
    for (const { player } of [known, unknown]) host.ban(player);
    await rig.play(0.2);
    expect([names(rig), refusalsOf(host)]).toEqual([['Hal', 'Unknown'], [expect.stringMatching(/only be kicked/)]]);
  });

  test('on a shared list holds for the identity that admit gives, and can end', async () => {
    const bans = new BanList();
    const rig = new RoomRig({ bans, admit: ({ credentials }) => ({ identity: credentials }) });
    await rig.enter('Hal', { credentials: 'hal' });
    const guest = await rig.enter('Gus', { credentials: 'gus' });
    bans.add({ identity: 'gus', until: Date.now() + 60_000 });
    await rig.play(0.2);
    for (const client of [guest, await rig.enter('Gus', { credentials: 'gus' })])
      expect(endOf(client).code).toBe('banned');
    const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 61_000);
    expect([bans.find({ identity: 'gus' }), bans.all]).toEqual([undefined, []]);
    later.mockRestore();
    expect(() => bans.add({ name: 'Nobody' })).toThrow('a ban needs an identity or an address');
  });
});

describe('an identity', () => {
  test('is the same at each visit, and a copy of its public key gets no seat', async () => {
    const rig = new RoomRig();
    const [identity, thief] = [await createIdentity(), await createIdentity()];
    const signatures = [];
    const sign = async (challenge) => signatures[signatures.push(await identity.sign(challenge)) - 1];
    await rig.enter('Hal', { identity: { ...identity, sign } });
    expect(rig.room.members[0].identity).toBe(identity.id);
    const forgeries = [
      { ...identity, sign: thief.sign },
      { ...identity, sign: async () => signatures[0] },
      { ...identity, sign: async () => new Uint8Array(0) },
      { ...thief, publicKey: { x: identity.publicKey.x, y: thief.publicKey.y } },
      { ...thief, publicKey: null },
    ];
    for (const forged of forgeries) {
      const reason = endOf(await rig.enter('Thief', { identity: forged }));
      expect(reason).toEqual({ code: 'refused', message: 'the key of this identity did not sign the challenge' });
    }
    expect(names(rig)).toEqual(['Hal']);
  });

  test('takes back its seat from a tab that was closed, but not from one that is open', async () => {
    const rig = new RoomRig();
    const identity = await createIdentity();
    const first = await rig.enter('Hal', { identity, room: { password: 'secret' } });
    await rig.kickOff({ red: [first] });
    rig.vanish(first);
    await rig.play(2.5);
    const again = await rig.enter('Hal', { identity });
    expect([again.player, again.isHost, again.matchPlayer().team, names(rig)]).toEqual([1, true, 'red', ['Hal']]);
    expect((await rig.enter('Twin', { identity, password: 'secret' })).player).toBe(2);
  });
});

describe('admit', () => {
  test('may take its time, and settles the name, the identity and the rights', async () => {
    const seen = [];
    const rig = new RoomRig({
      async admit(applicant) {
        seen.push(applicant);
        await new Promise((resolve) => setTimeout(resolve, 5));
        if (applicant.credentials !== 'good') throw new Error('log in first');
        return { identity: 'account 7', name: 'Ada', admin: true, data: { rank: 3 } };
      },
    });
    const ada = await rig.enter('Anyone', { credentials: 'good', address: 'there' });
    expect(seen[0]).toMatchObject({ name: 'Anyone', address: 'there', identity: undefined, room: rig.room });
    expect(rig.room.members).toMatchObject([{ name: 'Ada', identity: 'account 7', admin: true, data: { rank: 3 } }]);
    expect(ada.summary.members[0].name).toBe('Ada');
    expect(endOf(await rig.enter('Eve', { credentials: 'bad' }))).toEqual({ code: 'refused', message: 'log in first' });
  });

  test.each([
    [() => false, /did not admit/],
    [async () => null, /did not admit/],
    [() => ({ identity: 7 }), /must be a string/],
    [() => new Promise(() => {}), /not admitted in 2000 ms/],
  ])('that gives no clear yes gives no seat: %#', async (admit, message) => {
    const rig = new RoomRig({ admit, limits: { timeout: 2000 } });
    expect([endOf(await rig.enter('Eve')).message, names(rig)]).toEqual([expect.stringMatching(message), []]);
  });

  test('alone sees credentials: no packet to another client and no replay holds them, nor any other secret', async () => {
    const rig = new RoomRig({
      admit: ({ credentials }) => ({ identity: credentials && 'ACCOUNT', data: credentials }),
    });
    const watcher = await rig.enter('Hal', { room: { password: 'PASSWORD' } });
    await rig.kickOff({ red: [watcher] });
    const secrets = {
      credentials: { token: 'TOKEN' },
      password: 'PASSWORD',
      address: 'ADDRESS',
      info: { hat: 'PUBLIC' },
    };
    const guest = await rig.enter('Gus', secrets);
    guest.cut();
    await rig.play(1);
    watcher.ban(guest.player);
    const download = watcher.downloadReplay();
    await rig.play(2);
    for (const bytes of [Buffer.concat(watcher.received), Buffer.from(await download)]) {
      const holds = (text) => bytes.includes(text);
      expect(['PUBLIC', 'TOKEN', 'PASSWORD', 'ADDRESS', 'ACCOUNT', guest.token].filter(holds)).toEqual(['PUBLIC']);
    }
  });
});

test('a lobby finds an unlisted room, and says that a dead one is gone', async () => {
  const rig = new RoomRig();
  const host = await rig.enter('Hal', { room: { name: 'Den', unlisted: true, maxPlayers: 1 } });
  expect([await rig.lobby.list(), await rig.lobby.find(host.roomId)]).toMatchObject([
    [],
    { name: 'Den', maxPlayers: 1 },
  ]);
  expect(endOf(await rig.enter('Gus')).code).toBe('full');
  host.link.loss = 1;
  rig.room.close();
  await rig.play(6);
  expect(endOf(host).code).toBe('gone');
  expect(await rig.lobby.find(host.roomId).catch(reasonOf)).toMatchObject({ code: 'gone' });
  expect(await rig.lobby.create({ game: 'chess' }).catch(reasonOf)).toMatchObject({ code: 'refused' });
});
