order: 30
minutes: 8
folder: backend-skills
open: db-migrations/SKILL.md
goals:
  - en: The three requests for a schema change find `db-migrations`.
    ru: Три запроса об изменении схемы находят `db-migrations`.
    checks:
      - routes:
          to: db-migrations
          requests:
            - Add a phone column to the customers table
            - Rename the status column without downtime
            - Undo yesterday's schema change
  - en: The other skills stay as they are, and keep their own requests.
    ru: Остальные навыки не меняются и не теряют своих запросов.
    checks:
      - text: { skill: slow-queries, of: description, keeps: 100 }
      - text: { skill: seed-data, of: description, keeps: 100 }
      - text: { skill: service-rollback, of: description, keeps: 100 }
      - routes: { to: slow-queries, requests: ["Why is the query on the customers table so slow?"] }
      - routes: { to: seed-data, requests: [Fill my local database with fake orders] }
  - en: The description says when to use the skill, in at most 50 words and with no boasting.
    ru: Описание говорит, когда нужен навык, — не длиннее 50 слов и без хвастовства.
    checks:
      - text:
          skill: db-migrations
          of: description
          says-when: true
          lacks: [powerful, comprehensive, best-in-class, seamless]
          max-words: 50
          prose: true
      - text: { skill: db-migrations, of: body, keeps: 60 }
      - lint: {}
  - en: The body has a section “When to use this skill”. How much does it help the skill to be chosen?
    ru: В теле есть раздел «When to use this skill». Насколько он помогает навыку быть выбранным?
    choices:
      - en: Not at all
        ru: Никак
        right: true
        why:
          en: The model reads the body only after it has chosen. Those words belong in the description.
          ru: Тело модель читает уже после выбора. Этим словам место в описании.
      - en: It breaks a tie between two descriptions
        ru: Решает спор между двумя похожими описаниями
        why:
          en: To read it, the model would have to load the skill first, and pay for the whole body.
          ru: Чтобы его прочесть, модели пришлось бы сначала загрузить навык и заплатить за всё тело.
      - en: As much as the description
        ru: Так же, как описание
        why:
          en: Look at the catalog entry. Is that section in it?
          ru: Посмотрите на запись в каталоге. Есть ли в ней этот раздел?
hints:
  - en: Nobody asks for “Alembic integration”. Which nouns and verbs do the three requests use?
    ru: Никто не просит «Alembic integration». Какие существительные и глаголы стоят в трёх запросах?
  - en: "Try this shape: “Writes and reverts database migrations. Use when the user wants to add, … or to undo …”."
    ru: "Попробуйте так: «Writes and reverts database migrations. Use when the user wants to add, … or to undo …»."
takeaway:
  en: Write the description for the moment of choice. One clause on what the skill does, then the situations that call for it, in the user's words.
  ru: "Пишите описание для момента выбора: коротко о том, что навык делает, а затем ситуации, в которых он нужен, словами пользователя."
