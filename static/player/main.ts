import { settings } from "../page/settings.ts";
import { mountHome } from "./home.ts";
import { mountLesson } from "./lesson.ts";
import { followRebuilds } from "./preview.ts";

const [lesson] = settings.lessons;
if (document.body.classList.contains("home")) mountHome();
else if (lesson) mountLesson(lesson);
if (settings.preview) followRebuilds();
// A page brought back from the browser's page cache has missed what other pages stored meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
