// The files that course systems export, with their own titles and order, written for made-up people.

const quoted = (cells) => cells.map((cell) => `"${cell}"`).join(',');
const table = (header, row, { above = [], below = [] } = {}) => (people) => [header, ...above, ...people.map((person) => quoted(row(person))), ...below].join('\r\n');

/** `lms` is the course system's own number, and `number` the registrar's. */
export const person = (given, family, serial) => ({
  given, family, lms: `${4100 + serial}`, number: `00${7300 + serial}`, login: `u${serial}`, email: `mail${serial}@example.edu`,
});

export const LAYOUTS = {
  'Canvas gradebook': table('Student,ID,SIS User ID,SIS Login ID,Section,Group Project (881),Current Score',
    (p) => [`${p.family}, ${p.given}`, p.lms, p.number, p.login, 'Robotics 1', '9.00', '90'],
    { above: [',,,,,Manual Posting,', '    Points Possible,,,,,10.00,(read only)'], below: ['"Student, Test",99,,8f3a61,Robotics 1,,'] }),
  'Canvas gradebook with split names': table('LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Section',
    (p) => [p.family, p.given, p.lms, p.number, p.login, '', 'Robotics 1'], { above: ['    Points Possible,,,,,,'], below: ['Student,Test,99,,8f3a61,,Robotics 1'] }),
  'Canvas roster': table('Student Name,Student ID,Student SIS ID,Email,Section Name', (p) => [`${p.given} ${p.family}`, p.lms, p.number, p.email, 'Robotics 1']),
  'Canvas groups': table('name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id',
    (p) => [`${p.family}, ${p.given}`, p.lms, p.number, p.login, 'Robotics 1', 'Team 1', '61', 'g1']),
  'Moodle grades': table('"First name","Last name","ID number",Institution,Department,"Email address","Course total (Real)"',
    (p) => [p.given, p.family, p.number, '', '', p.email, '-']),
  'Moodle participants': table('\uFEFF"First name","Last name","Email address",Groups', (p) => [p.given, p.family, p.email, 'A, B']),
  'Moodle in French': table('Prénom,"Nom de famille","Numéro d’identification","Adresse de courriel",Groupes', (p) => [p.given, p.family, p.number, p.email, 'A']),
  'Moodle in French, with Nom': table('Prénom,Nom,"Numéro d\'identification",Institution,Département,"Adresse de courriel"', (p) => [p.given, p.family, p.number, '', '', p.email]),
  'Moodle in German': table('Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Gruppen', (p) => [p.given, p.family, p.number, p.email, 'A']),
  Blackboard: table(quoted(['Last Name', 'First Name', 'Username', 'Student ID', 'Last Access', 'Availability', 'Child Course ID', 'Total [Total Pts: 10 Score] |4417']),
    (p) => [p.family, p.given, p.login, p.number, '2030-01-09 10:12:40', 'Yes', 'ROB-101-A', '9'],
    { below: ['Teach_PreviewUser,Tess,tt_previewuser,,,Yes,ROB-101-A,', 'Gone,Gil,gg,1,,No,ROB-101-A,'] }),
  Brightspace: table('OrgDefinedId,Username,Last Name,First Name,Email,Lab Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator',
    (p) => [`#${p.number}`, `#${p.login}`, p.family, p.given, p.email, '9', '#']),
  'Gradescope roster': table('First Name,Last Name,SID,Email,Role', (p) => [p.given, p.family, p.number, p.email, 'Student'], { below: ['Tess,Teach,,tt@example.edu,Instructor'] }),
  'Gradescope scores': table('First Name,Last Name,SID,Email,Sections,Total Score,Status,Submission ID', (p) => [p.given, p.family, p.number, p.email, 'A', '9', 'Graded', `55${p.lms}`]),
};
