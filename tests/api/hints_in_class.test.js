// In a class the start and the goal are the problem's, so a fix may change only the path and its frame.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { assign, attempt, expect, problemOf, startClass } from '../support/classroom.js';
import { plan } from '../support/plans.js';

const { daemon, instructor, people: [ada] } = await startClass();
after(() => daemon.stop());

test("an attempt's fix can be merged into it and handed in again", async () => {
  const assignment = await assign(instructor, { vehicles: ['car'] });
  const { path, segments } = await plan(ada, (await problemOf(ada, assignment, 'practice-1')).problem);
  const onScreen = path.map(([x, y, heading]) => [30 * x, 30 * (36 - y), (heading * 180) / Math.PI]);
  const bodies = [{ path: onScreen }, { path: onScreen, frame: { y: 'down' } }, { segments: segments.map(({ length, curvature }) => ({ length, curvature: -curvature })) }];
  for (const body of bodies) {
    const first = await expect(201, attempt(ada, assignment, 'practice-1', body));
    const { hint, fix } = (await expect(200, ada.get(`/v1/attempts/${first.id}`))).verdict;
    assert.deepEqual([first.valid, fix.frame], [false, undefined]);
    assert.match(hint, /it passes/);
    assert.equal((await expect(201, attempt(ada, assignment, 'practice-1', { ...body, ...fix }))).valid, true);
  }
});
