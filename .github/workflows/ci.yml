name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          # The last one is the default. Bundles run on 17, as on Glue.
          java-version: |
            17
            25
          cache: maven
      - name: Install Maven 3.10
        run: |
          mvn -B -ntp -N dependency:unpack -DoutputDirectory="$RUNNER_TEMP" \
            -Dartifact=org.apache.maven:apache-maven:3.10.3:tar.gz:bin
          echo "$RUNNER_TEMP/apache-maven-3.10.3/bin" >> "$GITHUB_PATH"
      - name: Format, lint and all tests
        run: GLUESMITH_JDK17=$JAVA_HOME_17_X64 mvn -B -ntp verify -Plint
      - name: The published files are complete and reproducible
        run: .ci/reproducible
      - name: Keep the reports of a failed run
        if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: test-reports
          path: |
            **/target/surefire-reports
            **/target/failsafe-reports
