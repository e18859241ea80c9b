// The page for an unknown URL.
import { setUpPage } from '../lib/page.js';

setUpPage();
