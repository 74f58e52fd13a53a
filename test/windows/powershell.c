// Wine's PowerShell does nothing. This answers the three scripts that the product sends, from the real process table.
#include <windows.h>
#include <stdio.h>
#include <tlhelp32.h>

static unsigned long long started(DWORD pid) {
  unsigned long long times[4] = {0};
  FILETIME *time = (FILETIME *)times;
  HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, pid);
  if (WaitForSingleObject(process, 0) == WAIT_TIMEOUT) GetProcessTimes(process, time, time + 1, time + 2, time + 3);
  CloseHandle(process);
  return times[0];
}

int main(int count, char **words) {
  const char *script = words[count - 1];
  DWORD pid;
  if (strstr(script, "Win32_Process")) {
    HANDLE table = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32 row = {sizeof row};
    for (BOOL more = Process32First(table, &row); more; more = Process32Next(table, &row)) {
      unsigned long long time = started(row.th32ProcessID);
      if (time) printf("%lu %lu %llu\n", row.th32ProcessID, row.th32ParentProcessID, time);
    }
  } else if (sscanf(script, "(Get-Process -Id %lu)", &pid) == 1) {
    if (started(pid)) printf("%llu\n", started(pid));
  } else {
    while (getchar() != EOF) continue;
  }
  return 0;
}
