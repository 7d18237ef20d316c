int AudioVersion(void) { return 2; }
