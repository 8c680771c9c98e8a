// Meant to die after one second.
void main()
{
    void self = getlocalvar("self");
    if (openborvariant("elapsed_time") == 200)
    {
        changeentityproperty(self, "health", 0);
    }
}
