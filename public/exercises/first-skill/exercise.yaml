order: 10
minutes: 5
folder: meeting-notes
goals:
  - en: Write a description that says what the skill does and when to use it.
    ru: "Напишите описание: что делает навык и когда он нужен."
    checks:
      - text: { of: description, min-words: 10, prose: true, has: [meeting|transcript|call|встреч|расшифров|созвон|совещан] }
      - text: { of: description, says-when: true }
      - lint: {}
      - outcome: { is: whole }
  - en: Write a body of two or three sentences that tells the model how to do the job.
    ru: "Напишите тело: две-три фразы о том, как выполнить работу."
    checks:
      - text: { of: body, min-words: 18, prose: true }
  - en: Point the body at `references/format.md`, so that the file is reached.
    ru: Сошлитесь в теле на `references/format.md`, чтобы модель дошла до этого файла.
    checks:
      - reaches: { files: references/*, by: read }
      - text: { of: references/*, keeps: 50 }
  - en: You ask the agent to fix a failing test. How much of this skill is in that request?
    ru: Вы просите агента починить упавший тест. Какая часть этого навыка попадёт в запрос?
    choices:
      - en: None of it
        ru: Никакая
        why:
          en: Then the model could never choose it. Something has to be there in case it is needed.
          ru: Тогда модель не смогла бы его выбрать. Что-то должно быть в запросе на случай, если навык понадобится.
      - en: Its name and description
        ru: Имя и описание
        right: true
        why:
          en: That entry is in every request. Codex, by default, sends only the name and the path.
          ru: Эта запись есть в каждом запросе. А Codex по умолчанию отправляет только имя и путь.
      - en: All of `SKILL.md`
        ru: Весь `SKILL.md`
        why:
          en: The body waits until the skill is chosen. Compare the first two levels in the file tree.
          ru: Тело ждёт, пока навык выберут. Сравните два первых уровня в дереве файлов.
hints:
  - en: "A description that works has two halves: “Turns X into Y. Use when the user…”."
    ru: "В хорошем описании две половины: «Превращает X в Y. Используй, когда пользователь…»."
  - en: Write the body as you would brief a capable colleague. What matters in good notes, and what should be left out?
    ru: Пишите тело так, как объясняли бы задачу толковому коллеге. Что важно в хороших заметках, а что лишнее?
  - en: "A path in a sentence is all it takes: “Before you write, read `references/format.md` for the layout.”"
    ru: "Достаточно пути внутри фразы: «Перед тем как писать, прочитай `references/format.md`: там формат»."
takeaway:
  en: The description is paid for in every request, the body on each use, and a reference only when a task needs it. Put each sentence at the cheapest level where it still works.
  ru: За описание вы платите в каждом запросе, за тело — при каждом использовании, за справочный файл — только когда он нужен. Кладите каждую фразу на самый дешёвый уровень, где она ещё работает.
