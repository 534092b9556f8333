# Copy into .gitlab-ci.yml in the design system's repository, beside a ds-mcp.toml with a [store] url.
# Variables: DS_MCP_SOURCE (what pip installs: a wheel, or git+URL@ref), and CHROMA_URL.
# Masked variables: CHROMA_TOKEN if the store needs one, LLM_API_KEY, and DS_MCP_PUSH_TOKEN, a project access token
# with write_repository. Remove ds-mcp-describe if descriptions use the template.
.ds-mcp:
  image: python:3.14
  variables:
    HF_HOME: $CI_PROJECT_DIR/.cache/huggingface
  cache:
    key: ds-mcp-model
    paths: [.cache/huggingface]
  before_script:
    - pip install "$DS_MCP_SOURCE"

ds-mcp-describe:
  extends: .ds-mcp
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID == $CI_PROJECT_ID
  script:
    # A merged-results pipeline checks out a merge commit, which must not be pushed to the branch.
    - git fetch origin "$CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"
    - git checkout --detach FETCH_HEAD
    - ds-mcp describe
    - git add ds-mcp.descriptions.toml
    - |
      if ! git diff --cached --quiet; then
        git -c user.name="ds-mcp" -c user.email="ds-mcp@noreply.$CI_SERVER_HOST" commit --message "Describe changed components"
        git push "https://oauth2:$DS_MCP_PUSH_TOKEN@$CI_SERVER_HOST/$CI_PROJECT_PATH.git" "HEAD:refs/heads/$CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"
      fi

ds-mcp-index:
  extends: .ds-mcp
  stage: deploy
  resource_group: ds-mcp
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    # Run `npm ci` here if React props come from installed packages.
    - ds-mcp index --gate ds-mcp.cases.jsonl --min hit@5=0.85
