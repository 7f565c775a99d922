@echo off
rem Builds Driftscope if there is no build, then runs it. Delete target\app to build again. Untested.
setlocal
set "jar=%~dp0target\app\driftscope.jar"
if not exist "%jar%" call mvn --batch-mode --quiet -Dlauncher -f "%~dp0pom.xml" package 1>&2 || exit /b 2
java -XX:MaxRAMPercentage=40 %DRIFTSCOPE_JAVA_OPTS% -jar "%jar%" %*
