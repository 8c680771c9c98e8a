// Meant to cancel the death.
void main()
{
    return 0;
}
