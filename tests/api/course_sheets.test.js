// From each course system's roster to the sheet that it imports.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { assign, bearer, expect, startClass, STRAIGHT } from '../support/classroom.js';
import { assertProblem } from '../support/matches.js';
import { LAYOUTS, person } from '../support/rosters.js';

const ZOE = [person('Zoë', 'Müller', 1)];

const { daemon, instructor, enrol, people } = await startClass();
after(() => daemon.stop());
const worlds = [(await expect(201, instructor.post('/v1/worlds', STRAIGHT))).id];
const newAssignment = (title) => assign(instructor, { title, worlds, problems: 1, practice_problems: 1 });
const parking = await newAssignment('Parking');

/** Replaces the class. Its first student has 87.5 for each assignment. */
async function useRoster(roster, assignments = [parking]) {
  for (const { id } of people.splice(0)) await expect(204, instructor.delete(`/v1/students/${id}`));
  people.push(...(await enrol(roster)));
  for (const { path } of assignments) await expect(204, instructor.put(`${path}/overrides/${people[0].id}`, { score: 87.5, reason: 'Test' }));
}

const ask = (format) => instructor.get(`/v1/grades.csv?format=${format}`);

/** Not through text(), which would drop a byte-order mark. */
async function lines(format) {
  const answer = await fetch(`${daemon.url}/v1/grades.csv?format=${format}`, { headers: bearer(instructor.token) });
  return Buffer.from(await answer.arrayBuffer()).toString().split('\r\n').slice(0, -1);
}

const canvas = (row) => ['"Student","ID","SIS User ID","SIS Login ID","Section","Parking"', '"Points Possible",,,,,"100"', `${row},"87.50"`];
const BRIGHTSPACE_TAIL = '"Parking Points Grade <Numeric MaxPoints:100>","End-of-Line Indicator"';

const CASES = {
  'Canvas gradebook': { canvas: canvas('"Müller, Zoë","4101","007301","u1","Robotics 1"') },
  'Canvas roster': { canvas: canvas('"Zoë Müller","4101","007301",,"Robotics 1"'), blackboard: /Blackboard needs a username.*Zoë Müller/ },
  'Canvas groups': { canvas: canvas('"Müller, Zoë","4101","007301","u1","Robotics 1"') },
  'Moodle in German': { moodle: ['"Email address","ID number","Name","Parking"', '"mail1@example.edu","007301","Zoë Müller","87.50"'] },
  'Moodle participants': { canvas: /Canvas needs an ID/, brightspace: /OrgDefinedId/ },
  Blackboard: { blackboard: ['"Username","Parking"', '"u1","87.50"'], canvas: canvas('"Zoë Müller",,"007301","u1",') },
  Brightspace: { brightspace: [`"OrgDefinedId","Username",${BRIGHTSPACE_TAIL}`, '"#007301","#u1","87.50","#"'], blackboard: ['"Username","Parking"', '"u1","87.50"'] },
};

for (const [layout, formats] of Object.entries(CASES)) {
  test(`the sheets of a class from: ${layout}`, async () => {
    await useRoster(LAYOUTS[layout](ZOE));
    for (const [format, wanted] of Object.entries(formats)) {
      if (wanted instanceof RegExp) assertProblem(await ask(format), 409, wanted);
      else for (const query of [format, `${format}&assignment=${parking.id}`]) assert.deepEqual(await lines(query), wanted);
    }
  });
}

test('an id that some students lack is left out, and no title is lost or read as another', async () => {
  await expect(204, instructor.delete(parking.path));
  const assignments = [];
  for (const title of ['=A*, "B"', 'Final Score', 'ID', 'Total']) assignments.push(await newAssignment(title));
  await useRoster('Name,ID,Email\nAda,1,\nBen,2,ben@example.edu\n', assignments);
  assert.deepEqual(await lines('moodle&total=true'), ['"ID number","Name","\'=A*, ""B""","Final Score","ID","Total","Total 2"',
    '"1","Ada","87.50","87.50","87.50","87.50","87.50"', '"2","Ben","0.00","0.00","0.00","0.00","0.00"']);
  const [header, , ada] = await lines('canvas');
  assert.match(header, /"Final-Score","ID 2","Total"$/);
  assert.match(ada, /^"Ada",,"1",/);
  assert.match((await lines('brightspace'))[0], /^"OrgDefinedId"," A {4}B {2}Points Grade </);
  assert.equal((await lines('plain&total=true'))[1], '"Ada","1",,87.5,87.5,87.5,87.5,87.5,0');
  await enrol('Name\nCleo\n');
  for (const format of ['canvas', 'moodle', 'brightspace']) assertProblem(await ask(format), 409, /lacks it for Cleo/);
  await expect(422, ask('canvas&separator=semicolon'));
});
