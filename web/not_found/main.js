import { setUpShell } from '../lib/shell.js';

setUpShell();
