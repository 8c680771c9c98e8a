// Meant to let every hit pass through.
void main()
{
    changeopenborvariant("lasthitc", 0);
}
