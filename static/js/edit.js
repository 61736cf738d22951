// A form on a page of its own.
import "./page.js";
import "./form.js";
import "./shares.js";
