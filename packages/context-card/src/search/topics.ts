/**
 * What software projects talk about. A line has words for one topic, and after the colon its kinds
 * and products. `_` joins the words of a phrase. Names that are mostly ordinary words ("Go", "Make",
 * "Next") are left out or given as phrases. A general model knows few of these.
 */
export const TOPICS = `
database db datastore dbms rdbms data_store: postgresql postgres mysql mariadb sqlite mongodb mongo dynamodb cassandra cockroachdb sql_server mssql oracle firestore supabase couchdb neo4j clickhouse duckdb planetscale aurora rds spanner
postgresql postgres psql
mongodb mongo
orm query_builder: prisma drizzle typeorm sequelize sqlalchemy hibernate kysely knex activerecord gorm diesel mongoose entity_framework
migration schema: column alembic flyway liquibase ddl
warehouse data_warehouse: snowflake bigquery redshift databricks dbt
cache caching: redis memcached valkey varnish ttl
queue broker messaging message_bus: kafka rabbitmq sqs nats pubsub bullmq celery sidekiq kinesis pulsar amqp mqtt
job worker background_task: cron celery sidekiq bullmq airflow temporal dagster etl
search search_engine: elasticsearch opensearch meilisearch algolia solr typesense lucene
storage blob bucket upload: s3 gcs minio r2 attachment
cdn: cloudfront cloudflare fastly akamai
hosting hosted cloud infrastructure infra: aws gcp azure heroku vercel netlify cloudflare digitalocean hetzner ec2 ecs lambda fargate fly_io
provision infrastructure infra iac: terraform opentofu pulumi cloudformation ansible cdk
container orchestration orchestrate: docker podman kubernetes k8s helm ecs nomad
kubernetes k8s
proxy load_balancer web_server ingress gateway: nginx caddy traefik haproxy envoy apache
language programming_language written_in: typescript javascript python rust golang java kotlin swift ruby php c# c++ scala elixir haskell dart zig
typescript ts
javascript js ecmascript
runtime: node nodejs deno bun jvm jdk python dotnet
framework: react vue angular svelte nextjs nuxt astro django flask fastapi rails laravel express fastify nestjs spring_boot phoenix flutter hono
frontend front_end ui user_interface: react vue angular svelte nextjs nuxt htmx
backend back_end server: django flask fastapi rails laravel express fastify nestjs
styling style css stylesheet: tailwind sass scss bootstrap postcss
state_management: redux zustand mobx pinia riverpod jotai
bundler bundle build_tool build_system: vite webpack esbuild rollup parcel turbopack tsup bazel gradle maven cmake makefile
package_manager install: npm pnpm yarn bun pip uv poetry cargo conda composer homebrew nuget
dependency library package lib dep third_party: lodash lockfile dependabot renovate
monorepo workspace: turborepo nx lerna
lint linter static_analysis: eslint biome ruff flake8 pylint clippy rubocop golangci stylelint oxlint
formatter formatting code_style: prettier biome gofmt rustfmt ruff indent indentation
indent indentation tab whitespace
typing type_check typecheck type_hint annotation annotate: mypy pyright tsc typescript
validation validate: zod pydantic joi ajv yup
test testing qa: jest vitest mocha pytest junit rspec playwright cypress selenium phpunit coverage
e2e end_to_end browser_test: playwright cypress selenium puppeteer
mock stub fake test_double
flaky flake intermittent intermittently unreliable nondeterministic
ci continuous_integration pipeline: github_actions jenkins circleci gitlab_ci travis buildkite
release ship publish deploy deployment rollout roll_out go_live: changelog hotfix
rollback roll_back revert undo
version versioning: semver calver
upgrade update bump
deprecate deprecation obsolete legacy sunset retire
version_control vcs source_control: git mercurial svn
repository repo codebase: github gitlab bitbucket
pull_request pr merge_request
merge: squash rebase cherry_pick
commit check_in
review reviewer approval approve sign_off
main master trunk default_branch
issue ticket bug tracker backlog: jira linear trello asana youtrack
bug defect fault regression
error exception failure crash panic: sentry bugsnag rollbar crashlytics stack_trace
monitoring monitor observability metric alert telemetry: grafana prometheus datadog sentry opentelemetry new_relic honeycomb dashboard
log logging logger: pino winston log4j loki splunk logstash
analytics tracking telemetry: posthog mixpanel amplitude plausible matomo
incident outage downtime on_call oncall pager: pagerduty opsgenie
authentication auth authenticate login log_in sign_in signin logged_in: oauth oidc sso saml jwt auth0 okta keycloak cognito passkey password mfa 2fa session
logout log_out logged_out sign_out: session
signup sign_up register registration
authorization authorisation permission access_control privilege: rbac acl role
secret credential api_key: password token vault 1password bitwarden kms keychain
encryption encrypt cryptography: tls ssl https aes kms certificate
hash hashing: bcrypt argon2 scrypt sha256
security vulnerability exploit: cve xss csrf injection
privacy pii personal_data: gdpr ccpa hipaa consent anonymise anonymize
compliance regulation: gdpr hipaa soc2 pci
payment billing pay charge: stripe paypal adyen braintree paddle invoice subscription refund
money price currency cost: cent dollar euro usd eur
budget cost spend bill expense
email mail e_mail: smtp sendgrid postmark mailgun ses mailchimp
notification notify: sms twilio fcm apns
chat: slack discord mattermost irc zulip
meeting meet standup stand_up: retro retrospective
documentation doc manual guide: readme wiki sphinx docusaurus mkdocs confluence notion
design mockup wireframe: figma
font typeface typography
colour color palette theme
image picture photo: thumbnail png jpeg webp svg
audio sound voice: mp3 opus
api endpoint: rest graphql grpc openapi trpc webhook
protocol: http grpc websocket tcp
format serialization serialisation: json yaml xml csv toml protobuf parquet avro
encoding charset: utf unicode ascii
compression compress: gzip zstd brotli zip
pagination paginate paging paged: cursor
rate_limit throttle quota
retry backoff back_off rerun
timeout time_out expire expiry expiration ttl lifetime
retention retain: purge archive
delete remove erase purge drop
store save persist keep kept
backup back_up: dump snapshot restore recovery
duplicate dedupe deduplicate
config configuration configure setting option: environment_variable env dotenv
environment env: staging production sandbox
production prod
development dev local locally
feature_flag toggle feature_switch: launchdarkly unleash flagsmith
i18n l10n translation translate localization localisation internationalization locale language: english german french spanish japanese chinese arabic
accessibility a11y accessible: wcag aria screen_reader
timezone time_zone: utc gmt
date time timestamp datetime: utc iso_8601
schedule cadence how_often: daily weekly monthly nightly cron
day weekday: monday tuesday wednesday thursday friday saturday sunday weekend
performance speed fast slow latency quick: benchmark p99 p95 throughput
memory ram heap
concurrency parallel concurrent thread multithreaded async
os operating_system platform: linux windows macos ubuntu debian android ios wsl
mobile phone: ios android iphone
browser: chrome firefox safari chromium internet_explorer
editor ide: vscode vs_code vim neovim emacs intellij jetbrains
shell terminal cli command_line: bash zsh powershell
url address link domain hostname: http https localhost
folder directory dir
licence license: mit gpl agpl bsd apache_2 proprietary open_source
owner own maintainer maintain responsible in_charge
customer client user
ml machine_learning deep_learning neural_network: pytorch tensorflow sklearn jax mlflow
llm ai language_model: openai anthropic claude gpt gemini llama
gpu: cuda nvidia
cms: wordpress contentful strapi drupal
naming name: camelcase snake_case kebab_case pascalcase
minimum min oldest lowest at_least
maximum max limit at_most cap
forbid forbidden ban prohibit disallow avoid never
`;
