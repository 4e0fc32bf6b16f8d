order: 80
minutes: 7
folder: deploy-production
goals:
  - en: Claude Code, pi and Copilot CLI hide the skill from the model, and you can still start it.
    ru: Claude Code, pi и Copilot CLI прячут навык от модели, а вы по-прежнему можете его запустить.
    checks:
      - outcome: { in: [claude-code, pi, copilot], is: hidden }
  - en: So does Codex.
    ru: Codex тоже.
    checks:
      - outcome: { in: [codex], is: hidden }
  - en: The body tells the model to get the user's confirmation before it deploys.
    ru: Тело велит модели получить подтверждение пользователя перед деплоем.
    checks:
      - text:
          of: body
          has: [confirm|approv|permission|consent|go-ahead|ask|подтвер|спрос|разрешени|согласи, shipit release]
          keeps: 70
          prose: true
      - lint: {}
  - en: A colleague uses Gemini CLI. What makes sure that the model never deploys on its own?
    ru: Коллега работает в Gemini CLI. Что гарантирует, что модель не задеплоит сама?
    choices:
      - en: The flag in the frontmatter
        ru: Флаг в заголовке
        why:
          en: Gemini CLI ignores it. Its verdict still shows the skill as listed.
          ru: Gemini CLI его игнорирует. По вердикту видно, что навык остался в каталоге.
      - en: The sentence in the body
        ru: Фраза в теле
        why:
          en: It helps, but it is a request to the model, and a model can get it wrong.
          ru: Она помогает, но это лишь просьба к модели, а модель может ошибиться.
      - en: Only a lock outside the skill, such as an approval in the pipeline
        ru: Только замок вне навыка, например обязательное одобрение в пайплайне
        right: true
        why:
          en: Even with the skill hidden, a model that has a shell and your credentials can run the command.
          ru: Даже если навык спрятан, модель с терминалом и вашими доступами может выполнить команду.
hints:
  - en: The flag goes on a line of its own between the two `---` lines. Write it with hyphens, and `true` without quotes.
    ru: Флаг пишется отдельной строкой между двумя `---`, через дефисы, а `true` — без кавычек.
  - en: Add the file in the file tree with its whole path, `agents/openai.yaml`. Its second line is indented by two spaces.
    ru: "Добавьте файл в дереве, указав весь путь: `agents/openai.yaml`. Во второй строке отступ в два пробела."
  - en: "For example: “Show the version and wait for the user to confirm before you release.”"
    ru: "Например: «Покажи версию и дождись подтверждения пользователя, прежде чем выкатывать»."
takeaway:
  en: Manual-only takes two switches and works in four harnesses out of six. It prevents accidents; it is not access control.
  ru: Ручной режим требует двух выключателей и работает в четырёх средах из шести. Он защищает от случайностей, но не заменяет контроль доступа.
